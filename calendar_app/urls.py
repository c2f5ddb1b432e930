from django.urls import path

from calendar_app import views

app_name = "calendar"
urlpatterns = [
    path("", views.year, name="year"),
    path("advance/", views.advance, name="advance"),
    path("advances/<int:advance_id>/undo/", views.undo, name="undo"),
]
