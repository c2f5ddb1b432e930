from django.urls import path

from campaign.preview import views

app_name = "preview"
urlpatterns = [
    path("", views.choose, name="choose"),
    path("stop/", views.stop, name="stop"),
]
