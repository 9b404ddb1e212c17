from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from characters.models import Recorded


class Complication(Recorded):
    """A Lead's Complication, queued for the Director. It is archived once settled."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    cause = models.TextField()
    secret = models.BooleanField(default=False)
    # The Event of the roll, so that revealing the roll reveals this too.
    sequence = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(name="open_complications", fields=["campaign", "archived"])]
