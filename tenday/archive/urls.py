from django.urls import path

from tenday.archive import views

app_name = "archive"
urlpatterns = [
    path("import/", views.import_campaign, name="import"),
    path("<int:campaign_id>/export/", views.export, name="export"),
    path("<int:campaign_id>/export/private/", views.bring_private_pages, name="private_pages"),
    path("<int:campaign_id>/people/absent/", views.list_absent, name="absent_members"),
    path("<int:campaign_id>/people/absent/<int:absent_id>/", views.hand_over, name="hand_over"),
]
