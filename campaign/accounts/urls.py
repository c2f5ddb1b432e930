from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaign.accounts import passwords, views

accounts = [
    path("login/", views.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("profile/", views.profile, name="profile"),
    path("hand-over/", views.hand_over, name="hand_over"),
    path("password/", passwords.ChangePassword.as_view(), name="password_change"),
    path("reset/", passwords.AskForReset.as_view(), name="password_reset"),
    path("reset/sent/", passwords.ResetSent.as_view(), name="password_reset_done"),
    path(
        "reset/<slug:uidb64>/<slug:token>/",
        passwords.ChooseNewPassword.as_view(),
        name="password_reset_confirm",
    ),
]

urlpatterns = [path("accounts/", include(accounts))]
