from django.urls import path

from characters.printing import views

app_name = "printing"
urlpatterns = [
    path("", views.index, name="index"),
    path("party/", views.party, name="party"),
    path("<int:character_id>/", views.choose, name="choose"),
    path("blank.pdf", views.blank, name="blank"),
]
