"""What happens to seats once they are taken. No link or invite ever goes into the log."""

from campaigns.log.lines import Line
from campaigns.models import Seat
from campaigns.models.campaign import new_invite
from campaigns.runner.play import Play
from campaigns.runner.refusals import Refusal, Stale
from campaigns.seats.acting import acting, check_open
from campaigns.seats.guests import guests
from campaigns.seats.links import issue_link
from campaigns.seats.seating import name_is_taken, new_guest


def rotate_invite(*, actor: Seat) -> None:
    with acting(actor, "rotate_invite", directing=True) as play:
        play.campaign.invite = new_invite()
        play.campaign.save(update_fields=["invite"])
        play.log(Line(play.seat.name, "replaces the invite"))


def reissue_link(*, actor: Seat, seat_id: int) -> tuple[Seat, str]:
    """A new link for the actor's own seat, or from a Director for any seat."""
    own = seat_id == actor.pk
    with acting(actor, "reissue_link", directing=not own) as play:
        seat = _target(play, seat_id)
        _shut_out_of_admin(seat)
        if not own:
            _part_from_directing_guest(seat)
        what = "gets a new personal link" if own else f"makes a new personal link for {seat.name}"
        play.log(Line(play.seat.name, what))
        return seat, issue_link(seat)


def remove_seat(*, actor: Seat, seat_id: int) -> Seat:
    """Leave, or as a Director remove anyone. The seat's Lead stays in the cast."""
    own = seat_id == actor.pk
    with acting(actor, "remove_seat", directing=not own) as play:
        seat = _target(play, seat_id)
        _keep_a_director(play, seat)
        _shut_out_of_admin(seat)
        seat.removed, seat.link_hash = True, ""
        seat.save(update_fields=["removed", "link_hash"])
        play.log(Line(play.seat.name, "leaves the table" if own else f"removes {seat.name}'s seat"))
        return seat


def set_role(*, actor: Seat, seat_id: int, directs: bool) -> Seat:
    with acting(actor, "set_role", directing=True) as play:
        seat = _target(play, seat_id)
        role = f"a {play.state.ruleset.director}" if directs else "a Player"
        if seat.is_director == directs:
            raise Stale(f"{seat.name} is already {role}.")
        _keep_a_director(play, seat)
        seat.is_director = directs
        seat.save(update_fields=["is_director"])
        what = "becomes" if seat == actor else f"makes {seat.name}"
        play.log(Line(play.seat.name, f"{what} {role}"))
        return seat


def rename_seat(*, actor: Seat, name: str) -> None:
    with acting(actor, "rename_seat") as play:
        check_open(play.campaign)
        if name_is_taken(play.campaign, name, besides=actor.pk):
            raise Refusal(f"Someone at this table is already called {name}.")
        play.log(Line(play.seat.name, f"is now called {name}"))
        play.seat.name = name
        play.seat.save(update_fields=["name"])


def _target(play: Play, seat_id: int) -> Seat:
    if seat := play.state.seat(seat_id):
        return seat
    raise Stale("That seat is no longer at this table.")


def _keep_a_director(play: Play, seat: Seat) -> None:
    if [each for each in play.state.seats if each.is_director] == [seat]:
        director = play.state.ruleset.director
        raise Refusal(
            f"{seat.name} is this table's only {director}. Make someone else a {director} first, "
            "or archive or delete the campaign."
        )


def _part_from_directing_guest(seat: Seat) -> None:
    """Whoever makes a link can open it, so it must not bring that guest's admin and Packs."""
    if guests().filter(pk=seat.user_id, is_staff=True).exists():
        seat.user = new_guest()
        seat.save(update_fields=["user"])


def _shut_out_of_admin(seat: Seat) -> None:
    """A directing guest's link also signed browsers in to the admin. A new hash signs them out."""
    user = seat.user
    if user.is_staff and not user.has_usable_password():
        user.set_unusable_password()
        user.save(update_fields=["password"])
