"""The Director applies a condition."""

from campaigns.engine.runner.entry_chips import EntryField
from campaigns.engine.runner.fields import TermField
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from characters.sheets.conditions import ApplyConditionBase, afflict
from rules.models.d20 import Condition
from rules.resolvers.effects import Lasts

DURATIONS = (Lasts.FIGHT, Lasts.SCENE, Lasts.REST, Lasts.RESPITE, Lasts.REMOVED)


class ApplyConditionForm(ApplyConditionBase):
    condition = EntryField(Condition)
    lasts = TermField(DURATIONS, label="How long", initial=Lasts.SCENE)


@command(ApplyConditionForm, director_only=True)
def apply_condition(
    play: Play, *, members: list[CastMember], condition: Condition, lasts: Lasts
) -> None:
    for member in members:
        afflict(play, member, condition, lasts)
