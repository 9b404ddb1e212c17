from django.db import models

from characters.models.character import Character
from characters.models.recorded import Recorded, unique_in_play
from rules.models.d12 import Weapon


class D12Stats(Recorded):
    """Every Character of Three Phases has one."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    weapon = models.ForeignKey(Weapon, models.PROTECT, null=True, related_name="+")
    # What the GM has granted a Player's Character for good.
    presence_bonus = models.SmallIntegerField(default=0)
    harm_limit_bonus = models.SmallIntegerField(default=0)
    # An NPC's own copy of its Presence, Harm limit, Attacks and Weaknesses: a dumped `Profile`.
    profile = models.JSONField(null=True)
    harm = models.PositiveIntegerField(default=0)
    # Whether "is Out" has been logged. `Sheet.down` says whether they really are.
    out = models.BooleanField(default=False)

    class Meta:
        constraints = [unique_in_play("one_set_of_stats", "character")]
