from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from characters.models import Recorded


class Meeting(Recorded):
    """An NPC came into the Players' sight on stage, under this name. No line need say so."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    name = models.TextField()
    sequence = models.PositiveIntegerField()
