from django.urls import URLPattern, URLResolver, include, path

from campaigns.seats import doors, own, views

one_seat = [
    path("link/", views.reissue_link, name="reissue_link"),
    path("remove/", views.remove_seat, name="remove_seat"),
    path("director/", views.set_role, {"directs": True}, name="make_director"),
    path("player/", views.set_role, {"directs": False}, name="make_player"),
]

at_a_table: list[URLPattern | URLResolver] = [
    path("seats/", views.seats, name="seats"),
    path("seats/invite/", views.rotate_invite, name="rotate_invite"),
    path("seats/<int:seat_id>/", include(one_seat)),
    path("my-seat/", own.my_seat, name="my_seat"),
    path("my-seat/link/", own.renew_link, name="renew_link"),
    path("my-seat/password/", own.add_password, name="add_password"),
    path("my-seat/let-go/", own.let_go, name="let_go"),
    path("my-seat/leave/", own.leave, name="leave"),
]

urlpatterns = [
    path("join/<slug:invite>/", doors.join, name="join"),
    path("seat/<slug:token>/", doors.seat_link, name="seat_link"),
    path("tables/<int:table_id>/", include(at_a_table)),
]
