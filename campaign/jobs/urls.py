from django.urls import path

from campaign.jobs import views

app_name = "jobs"
urlpatterns = [
    path("<int:job_id>/", views.progress, name="progress"),
    path("<int:job_id>/file/", views.download, name="download"),
]
