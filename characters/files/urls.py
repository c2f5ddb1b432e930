from django.urls import path

from characters.files import views

urlpatterns = [
    path("import/", views.import_, name="import"),
    path("<int:character_id>/character.json", views.export, name="export"),
]
