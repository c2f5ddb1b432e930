from django.urls import path

from campaign.compendium import views

app_name = "compendium"
urlpatterns = [
    path("", views.index, name="index"),
    path("skills/<slug:key>/", views.skill, name="skill"),
    path("traits/<slug:key>/", views.trait, name="trait"),
    path("stats/<slug:key>/", views.stat, name="stat"),
]
