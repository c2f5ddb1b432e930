from django.urls import path

from campaign.people import joining, views

app_name = "people"
urlpatterns = [
    path("people/", views.members, name="members"),
    path("people/<int:member_id>/role/", views.change_role, name="change_role"),
    path("people/<int:member_id>/remove/", views.remove, name="remove"),
    path("people/leave/", views.leave, name="leave"),
    path("invitations/new/", views.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", views.revoke, name="revoke"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/sign-up/", joining.sign_up, name="sign_up"),
    path("settings/", views.settings, name="settings"),
    path("settings/archive/", views.archive, name="archive"),
    path("settings/reopen/", views.reopen, name="reopen"),
    path("settings/delete/", views.delete, name="delete"),
]
