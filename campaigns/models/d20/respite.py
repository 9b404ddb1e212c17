from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from characters.models.recorded import Recorded, unique_in_play


class Respite(Recorded):
    """Nobody recovers until it is closed, however many evenings later that is."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    place = models.CharField(max_length=100, blank=True)
    closed = models.BooleanField(default=False)

    class Meta:
        constraints = [unique_in_play("one_open_respite", "campaign", closed=False)]


class Downtime(Recorded):
    """One Character's part in a Respite."""

    respite = models.ForeignKey(Respite, models.CASCADE, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    notes = models.TextField(blank=True)
    ready = models.BooleanField(default=False)

    class Meta:
        constraints = [unique_in_play("one_downtime_each", "respite", "member")]
