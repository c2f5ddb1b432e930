from django.urls import path

from calendar_app import views
from calendar_app.advancing import views as advancing

app_name = "calendar"
urlpatterns = [
    path("", views.year, name="year"),
    path("advance/", advancing.advance, name="advance"),
    path("advances/<int:advance_id>/undo/", advancing.undo, name="undo"),
]
