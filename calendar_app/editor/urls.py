from django.urls import path

from calendar_app.editor import views

urlpatterns = [
    path("", views.edit, name="edit"),
    path("row/", views.add_row, name="edit_row"),
    path("preview/", views.preview, name="edit_preview"),
    path("import/", views.import_file, name="import"),
]
