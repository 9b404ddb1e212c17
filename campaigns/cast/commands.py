from campaigns.cards.dealing import drop_cards_of
from campaigns.cast import forms, sight
from campaigns.log.lines import Line
from campaigns.models import Appearance, CastMember, Seat
from campaigns.runner.play import Play
from campaigns.runner.refusals import Stale
from campaigns.runner.registry import command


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
    play.log(Line(member.shown_name, "leaves the cast"), about=[member])
    dismiss(play, member)


def dismiss(play: Play, member: CastMember) -> None:
    for appearance in play.state.rows(Appearance):
        if appearance.member_id == member.pk:
            play.archive(appearance)
    play.state.ruleset.leave_cast(play, member)
    drop_cards_of(play, member)
    play.archive(member)
