from django.http import HttpResponse
from django.urls import path

app_name = "calendar"
urlpatterns = [
    path("year/", lambda request, **kw: HttpResponse(), name="year"),
]
