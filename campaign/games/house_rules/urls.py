"""The DM's panels. A `section` is a key of `rules.catalogue.house_rules.sections.SECTIONS`."""

from django.urls import path

from campaign.games.house_rules import editing, review

urlpatterns = [
    path("save/", review.save, name="save_rules"),
    path("add/<slug:section>/", editing.add, name="add_rule"),
    path("settings/<slug:key>/", editing.change, {"section": "settings"}, name="setting"),
    path("tables/<slug:key>/", editing.change, {"section": "tables"}, name="table"),
    path("tables/<slug:key>/roll/", editing.roll_table, name="roll_table"),
    path("<slug:section>/<slug:key>/change/", editing.change, name="change_rule"),
    path("<slug:section>/<slug:key>/retire/", editing.retire, name="retire_rule"),
    path("<slug:section>/<slug:key>/restore/", editing.restore, name="restore_rule"),
    path("<slug:section>/<slug:key>/reset/", editing.reset, name="reset_rule"),
]
