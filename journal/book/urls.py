from django.urls import path

from journal.book import views

app_name = "book"

urlpatterns = [
    path("journal/book/", views.chronicle, name="chronicle"),
    path("calendar/year.pdf", views.year, name="year"),
]
