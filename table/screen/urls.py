from django.urls import path

from table.screen import views

app_name = "screen"

urlpatterns = [
    path("", views.index, name="index"),
    path("best/", views.best, name="best"),
    path("award/", views.award, name="award"),
    path("awards/<int:award_id>/undo/", views.take_back, name="take_back"),
]
