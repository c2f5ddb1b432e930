from django.urls import path

from journal.pages import views as pages

app_name = "journal"

urlpatterns = [
    path("", pages.index, name="index"),
    path("<int:page_id>/", pages.read, name="page"),
]
