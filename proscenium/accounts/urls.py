from django.urls import path

from proscenium.accounts.views import doors, people, signing_in

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="login"),
    path("sign-out/", signing_in.sign_out, name="logout"),
    path("password/", signing_in.change_password, name="password_change"),
    path("sign-up/", doors.sign_up, name="sign_up"),
    path("link/<slug:token>/", doors.account_link, name="account_link"),
    path("people/", people.people, name="people"),
    path("people/sign-up/", people.set_sign_up, name="set_sign_up"),
    path("people/<int:user_id>/director/", people.set_director, name="set_director"),
    path("people/<int:user_id>/reset/", people.make_reset_link, name="make_reset_link"),
    path("people/links/<int:link_id>/withdraw/", people.withdraw_link, name="withdraw_link"),
]
