from django.urls import include, path

from journal.pages import views as pages
from journal.timeline import views as timeline

app_name = "journal"

urlpatterns = [
    path("", pages.index, name="index"),
    path("timeline/", timeline.timeline, name="timeline"),
    path("<int:page_id>/", pages.read, name="page"),
    path("", include("journal.prose.urls")),
]
