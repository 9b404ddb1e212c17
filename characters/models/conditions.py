"""What lasts for a while, in either ruleset: conditions, and uses that count to a limit."""

from django.db import models

from characters.models.character import Character
from characters.models.recorded import Recorded, unique_in_play
from rules.models import EffectEntry
from rules.models.d12 import D12Condition
from rules.models.d20 import Condition
from rules.models.fields import choices, no_effects
from rules.resolvers.effects import Lasts
from rules.resolvers.periods import Period

# The column that points to each ruleset's kind of condition.
CONDITION_COLUMNS: dict[type[EffectEntry], str] = {
    Condition: "condition_id",
    D12Condition: "d12_condition_id",
}


class ActiveCondition(Recorded):
    """A Pack's condition on a Character, or a lasting row of some effect."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    condition = models.ForeignKey(Condition, models.PROTECT, null=True, related_name="+")
    d12_condition = models.ForeignKey(D12Condition, models.PROTECT, null=True, related_name="+")
    # Its key as a Source. It is unique for each Character, so a condition does not stack.
    key = models.CharField(max_length=120)
    name = models.CharField(max_length=200, blank=True)
    effects = models.JSONField(default=no_effects)
    lasts = models.CharField(max_length=10, choices=choices(Lasts))
    # Whose next turn ends it, if that is how long it lasts.
    caused_by = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [unique_in_play("a_condition_does_not_stack", "character", "key")]


class Tally(Recorded):
    """How often a Skill or item with a use limit has been used in the present period."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    key = models.CharField(max_length=60)
    period = models.CharField(max_length=10, choices=choices(Period))
    count = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [unique_in_play("one_tally_each", "character", "key")]
