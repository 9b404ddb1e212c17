"""A Director applies and removes conditions. Each ruleset says which, and for how long."""

from collections.abc import Iterator

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, RowsField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.derived.conditions import Affliction, apply_condition, entry_of
from characters.models import ActiveCondition
from rules.resolvers.effects import Lasts


class ApplyConditionBase(CommandForm):
    heading = "Apply a condition"
    submits = (Submit("Apply"),)

    members = RowsField(choices.anyone, label="To whom", missing=choices.NOT_IN_CAST)


def afflict(play: Play, member: CastMember, what: Affliction, lasts: Lasts) -> None:
    apply_condition(play, play.state.ruleset.sheet(play.state, member), what, lasts=lasts)
    line = Line(member.shown_name, f"gains {what.name}", details=(f"{lasts.label}.",))
    play.log(line, about=[member])


def _active(state: TableState, viewer: Viewer) -> Iterator[tuple[ActiveCondition, str]]:
    return ((active, "") for active in state.rows(ActiveCondition))


class RemoveConditionForm(CommandForm):
    heading = "Remove this condition"
    submits = (Submit("Remove"),)

    condition = RowField(_active, missing="That condition has already ended.")


@command(RemoveConditionForm, director_only=True)
def remove_condition(play: Play, *, condition: ActiveCondition) -> None:
    member = play.state.owner(condition.character_id)
    play.archive(condition)
    name = (entry_of(condition, play.state.library) or condition).name
    play.log(Line(member.shown_name, f"is rid of {name}"), about=[member])
