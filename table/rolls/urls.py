from django.urls import path

from table.log.download import download
from table.log.views import log
from table.rolls import views

app_name = "rolls"

urlpatterns = [
    path("", log, name="log"),
    path("csv/", download, name="download"),
    path("<int:roll_id>/", views.detail, name="detail"),
    path("<int:roll_id>/retry/", views.retry, name="retry"),
    path("<int:roll_id>/reveal/", views.reveal, name="reveal"),
    path("for/<int:character_id>/<str:what>/", views.roll, name="roll"),
    path("for/<int:character_id>/<str:what>/odds/", views.odds, name="odds"),
    path("for/<int:character_id>/<str:what>/opposition/", views.opposition, name="opposition"),
]
