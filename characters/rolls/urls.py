from django.urls import path

from characters.log.download import download
from characters.log.views import log
from characters.rolls import views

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
