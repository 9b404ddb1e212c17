from django.urls import URLPattern, URLResolver, include, path

from campaigns.tables.seats import doors, former, hopping, own, returning, unsealing, views

one_seat = [
    path("link/", views.reissue_link, name="reissue_link"),
    path("remove/", views.remove_seat, name="remove_seat"),
    path("director/", views.set_role, {"directs": True}, name="make_director"),
    path("player/", views.set_role, {"directs": False}, name="make_player"),
    path("knock/", returning.answer_knock, name="answer_knock"),
    path("confirm/", unsealing.confirm, name="confirm_seat"),
]

at_a_table: list[URLPattern | URLResolver] = [
    path("seats/", views.seats, name="seats"),
    path("seats/invite/", views.rotate_invite, name="rotate_invite"),
    path("seats/<int:seat_id>/", include(one_seat)),
    path("my-seat/", own.my_seat, name="my_seat"),
    path("my-seat/link/", own.renew_link, name="renew_link"),
    path("my-seat/link/saved/", own.put_link_away, name="put_link_away"),
    path("my-seat/unseal/", unsealing.unseal, name="unseal"),
    path("my-seat/hop/", hopping.hop, name="hop"),
    path("my-seat/password/", own.add_password, name="add_password"),
    path("my-seat/let-go/", own.let_go, name="let_go"),
    path("my-seat/leave/", own.leave, name="leave"),
]

urlpatterns = [
    path("join/<slug:invite>/", doors.join, name="join"),
    path("join/<slug:invite>/again/", returning.come_back, name="come_back"),
    path("knocking/", returning.still_knocking, name="still_knocking"),
    path("former-seats/<int:seat_id>/notes/", former.former_notes, name="former_notes"),
    path("demo/<slug:token>/", hopping.every_demo_seat, name="every_demo_seat"),
    path("seat/<slug:token>/", doors.seat_link, name="seat_link"),
    path("tables/<int:table_id>/", include(at_a_table)),
]
