from django.urls import path

from downtime.reports import views

app_name = "reports"
urlpatterns = [
    path("<int:advance_id>/", views.party, name="party"),
    path("<int:advance_id>/read/", views.mark_read, name="mark_read"),
    path("<int:advance_id>/dice/<int:character_id>/", views.dice, name="dice"),
    path("of/<int:character_id>/", views.of_character, name="of_character"),
]
