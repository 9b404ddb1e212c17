from django.db import models

from campaigns.models.campaign import Campaign
from characters.models.recorded import Recorded, unique_in_play
from rules.models import Pack


class PackChoice(Recorded):
    """Whether a Pack is on at a table. With no row, starter Packs are on and others are off."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="+")
    enabled = models.BooleanField()

    class Meta:
        constraints = [unique_in_play("one_choice_a_pack", "campaign", "pack")]
