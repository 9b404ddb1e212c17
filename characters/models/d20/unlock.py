from django.db import models

from characters.models.character import Character
from characters.models.recorded import Gained, unique_in_play
from rules.models.d20 import Skill


class Unlock(Gained):
    """A Skill that a Character has, is about to have, or hopes for."""

    class Stage(models.TextChoices):
        PLANNED = "planned"  # Costs nothing and does nothing.
        PICKED = "picked"  # Paid for in a Respite, and works once that ends.
        KNOWN = "known"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+")
    stage = models.CharField(max_length=7, choices=Stage, default=Stage.KNOWN)
    # Stored, so that a later change to the Skill's price does not change what was paid.
    xp_paid = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [unique_in_play("a_skill_is_unlocked_once", "character", "skill")]
