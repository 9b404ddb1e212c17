"""What Rest and Respite share: choosing who takes part, and recovering together."""

from collections.abc import Callable

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.telling import explained
from campaigns.models import CastMember
from campaigns.respites.preview import levels, shifts
from characters.derived.d20.sheet import Sheet
from characters.derived.writer import Writer
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.carry_out import set_off
from characters.in_play.d20.state import sheet_of
from characters.in_play.d20.vitals import recheck
from rules.resolvers.effects import When


class PartyForm(CommandForm):
    """Its `members` start as every Lead that the viewer acts for."""

    def prepare(self) -> None:
        party = [lead.pk for lead in self.state.leads if self.viewer.acts_for(lead)]
        self.initial.setdefault("members", party)
        # A script that names nobody means everyone. In the dialog it means all were unticked.
        if self.is_bound and not (self.data.get("dialog") or "members" in self.data):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data.setlist("members", party)


def recover(
    play: Play, member: CastMember, what: str, take: Callable[[Writer, Sheet], None]
) -> None:
    """Let one Character recover, and log the numbers that change and the conditions that end."""
    sheet = sheet_of(play.state, member)
    before, conditions = levels(sheet), sheet.conditions
    take(play, sheet)
    sheet = sheet_of(play.state, member)
    moved = [each for each in shifts(before, sheet) if each.before != each.after]
    numbers = [f"{each.label} {each.before} → {each.after}." for each in moved]
    line = Line(member.shown_name, what, kind=LineKind.RECOVERY)
    play.log(explained(line, member, numbers), about=[member])
    for name in dict.fromkeys(each.name for each in conditions if each not in sheet.conditions):
        play.log(Line(member.shown_name, f"is rid of {name}", minor=True), about=[member])
    recheck(play, member)


def set_off_together(play: Play, members: list[CastMember], when: When) -> None:
    """Call it after everyone has recovered: a later recovery would end the conditions it gives."""
    for member in members:
        companions = tuple(each for each in members if each is not member)
        set_off(play, member, when, Aims(companions=companions))
