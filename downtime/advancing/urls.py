from django.urls import path

from downtime.advancing import views

urlpatterns = [
    path("advance/", views.advance, name="advance"),
    path("advance/preview/", views.preview, name="preview"),
    path("advances/<int:advance_id>/undo/", views.undo, name="undo"),
    path("edit/review/", views.change_calendar, name="review"),
]
