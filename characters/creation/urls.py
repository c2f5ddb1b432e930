from django.urls import include, path

from characters.creation import views

of_one = [
    path("", views.resume, name="build"),
    path("name/", views.rename, name="build_name"),
    path("send/", views.send_in, name="send_in"),
    path("reopen/", views.reopen, name="reopen"),
    path("moves/<str:move>/", views.move, name="build_move"),
    path("<slug:step>/", views.step, name="build_step"),
]

urlpatterns = [
    path("new/", views.start, name="start"),
    path("generate/", views.generate, name="generate"),
    path("<int:character_id>/build/", include(of_one)),
]
