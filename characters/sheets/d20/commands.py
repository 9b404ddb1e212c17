"""The Director sets how much SP and EP a Character has left."""

from typing import Any

from django import forms

from campaigns.engine.lines import Line
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import EditForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import explained
from campaigns.models import CastMember
from characters.in_play.d20.state import sheet_of


class PointsForm(EditForm):
    short_fields = ("sp", "ep")

    member = RowField(choices.whole_cast, missing=choices.NOT_IN_CAST)

    def prepare(self) -> None:
        member = self.row("member")
        self.heading = f"{member.character.name}'s SP and EP"
        for name in self.short_fields:
            most = getattr(sheet_of(self.state, member), name).maximum
            label = f"{name.upper()} left, of {most}"
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=most)

    def current(self) -> dict[str, Any]:
        sheet = sheet_of(self.state, self.row("member"))
        return {"sp": sheet.sp.left, "ep": sheet.ep.left}


@command(PointsForm, director_only=True)
def set_points(play: Play, *, member: CastMember, edits: dict[str, int]) -> None:
    for name, left in sorted(edits.items(), reverse=True):
        stat = getattr(sheet_of(play.state, member), name)
        play.reset(member.character, **{f"{name}_spent": stat.maximum - left})
        line = Line(
            member.shown_name, f"has {name.upper()} set by {play.seat.name}", minor=True, chore=True
        )
        play.log(explained(line, member, [f"{stat.left} → {left}."]), about=[member])
