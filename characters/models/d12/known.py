from django.db import models

from characters.models.character import Character
from characters.models.recorded import Recorded, unique_in_play
from rules.models.d12 import D12Skill, Tactic


class KnownSkill(Recorded):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skill = models.ForeignKey(D12Skill, models.PROTECT, related_name="+")

    class Meta:
        constraints = [unique_in_play("a_skill_is_known_once", "character", "skill")]


class KnownTactic(Recorded):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    tactic = models.ForeignKey(Tactic, models.PROTECT, related_name="+")

    class Meta:
        constraints = [unique_in_play("a_tactic_is_known_once", "character", "tactic")]
