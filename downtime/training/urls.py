from django.urls import include, path

from downtime.training import views

of_a_place = [
    path("", views.planner, name="training"),
    path("lessons/", views.add_lesson, name="add_lesson"),
    path("lessons/<str:skill_id>/", views.change_lesson, name="change_lesson"),
    path("lessons/<str:skill_id>/move/", views.move_lesson, name="move_lesson"),
    path("lessons/<str:skill_id>/remove/", views.remove_lesson, name="remove_lesson"),
    path("pupils/<int:pupil_id>/<str:skill_id>/", views.answer_pupil, name="answer_pupil"),
]

urlpatterns = [
    path("copy/", views.copy_to_road, name="copy_plan"),
    path("habits/", views.habits, name="habits"),
    path("growth/", views.growth, name="growth"),
    path("<slug:place>/", include(of_a_place)),
]
