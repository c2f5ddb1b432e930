from django.urls import path

from table.dicebox import views
from table.log.views import fairness

app_name = "dicebox"

urlpatterns = [
    path("", views.roll, name="roll"),
    path("<int:throw_id>/", views.detail, name="detail"),
    path("say/", views.say, name="say"),
    path("fairness/", fairness, name="fairness"),
]
