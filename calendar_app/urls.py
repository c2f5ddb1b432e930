from django.urls import include, path, register_converter

from calendar_app import views
from calendar_app.events import views as events


class DayConverter:
    """A day's number in an address. Days before the first year are negative."""

    regex = "-?[0-9]+"

    def to_python(self, value: str) -> int:
        return int(value)

    def to_url(self, value: int) -> str:
        return str(value)


register_converter(DayConverter, "day")

urlpatterns = [
    path("", views.year, name="year"),
    path("periods/<day:day>/", views.period, name="period"),
    path("days/", views.find_day, name="find_day"),
    path("days/<day:day>/", views.day, name="day"),
    path("reading/", views.reading, name="reading"),
    path("convert/", views.convert, name="convert"),
    path("time/", views.set_time, name="set_time"),
    path("events/", events.index, name="events"),
    path("events/new/", events.add, name="add_event"),
    path("events/<int:event_id>/", events.detail, name="event"),
    path("events/<int:event_id>/change/", events.change, name="change_event"),
    path("events/<int:event_id>/delete/", events.delete, name="delete_event"),
    path("edit/", include("calendar_app.editor.urls")),
]
