from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember, Seat
from campaigns.scenes.cast import forms, sight
from characters.in_play.leaving import dismiss


@command(forms.LendForm, director_only=True)
def lend(play: Play, *, member: CastMember, seat: Seat | None) -> None:
    borrower = seat if seat and seat.pk != member.seat_id else None
    play.update(member, lent_to=borrower)
    what = f"is lent to {borrower.name}" if borrower else "is no longer lent"
    play.log(Line(member.shown_name, what), about=[member])


@command(forms.IntroduceForm, director_only=True)
def introduce(play: Play, *, member: CastMember) -> None:
    if not member.hidden:
        raise Stale(f"The Players already know of {member.shown_name}.")
    sight.show(play, [member])
    play.log(Line(member.shown_name, "joins the cast"), about=[member])


@command(forms.RemoveCharacterForm, director_only=True)
def remove_character(play: Play, *, member: CastMember) -> None:
    play.log(Line(member.shown_name, "leaves the cast", chore=not member.is_lead), about=[member])
    dismiss(play, member)
