from django.urls import path

from characters.printing import views

urlpatterns = [
    path("<int:character_id>/sheet.pdf", views.pdf, name="pdf"),
]
