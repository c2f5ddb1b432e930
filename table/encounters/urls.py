from django.urls import URLPattern, URLResolver, include, path

from table.encounters.views import acting, pages, running

app_name = "encounters"

of_a_combatant = [
    path("", acting.combatant, name="combatant"),
    path("moves/<slug:move_key>/", acting.move, name="move"),
    path("moves/<slug:move_key>/odds/", acting.odds, name="odds"),
    path("cast/", acting.cast, name="cast"),
    path("end-turn/", acting.end_turn, name="end_turn"),
    path("edit/", running.edit, name="edit"),
    path("hide/", running.hide, name="hide"),
    path("remove/", running.remove, name="remove"),
]

of_one: list[URLPattern | URLResolver] = [
    path("", pages.detail, name="detail"),
    path("account/", pages.whole_account, name="account"),
    path("account/<slug:line_key>/", pages.line, name="line"),
    path("add/", running.add, name="add"),
    path("next-round/", running.next_round, name="next_round"),
    path("take-back/", running.take_back, name="take_back"),
    path("end/", running.end, name="end"),
    path("combatants/<slug:who>/", include(of_a_combatant)),
]

urlpatterns = [
    path("", pages.index, name="index"),
    path("new/", running.new, name="new"),
    path("<int:encounter_id>/", include(of_one)),
]
