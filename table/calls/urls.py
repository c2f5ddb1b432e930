from django.urls import path

from table.calls import answering, views

app_name = "calls"

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("new/odds/", views.new_odds, name="new_odds"),
    path("group/", views.group, name="group"),
    path("group/odds/", views.group_odds, name="group_odds"),
    path("<int:call_id>/", views.detail, name="detail"),
    path("<int:call_id>/rest/", views.rest, name="rest"),
    path("<int:call_id>/cancel/", views.cancel, name="cancel"),
    path("waiting/", answering.slot, name="slot"),
    path("waiting/<int:roll_request_id>/", answering.answer, name="answer"),
    path("waiting/<int:roll_request_id>/odds/", answering.odds, name="odds"),
]
