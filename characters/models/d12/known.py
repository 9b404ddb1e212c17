from django.db import models

from characters.models.character import Character
from characters.models.recorded import LIVE, Recorded
from rules.models.d12 import D12Skill, Tactic


class KnownSkill(Recorded):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skill = models.ForeignKey(D12Skill, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="a_skill_is_known_once", fields=["character", "skill"], condition=LIVE
            ),
        ]


class KnownTactic(Recorded):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    tactic = models.ForeignKey(Tactic, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="a_tactic_is_known_once", fields=["character", "tactic"], condition=LIVE
            ),
        ]
