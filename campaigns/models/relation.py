from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.journal import Note
from campaigns.models.seat import Seat
from characters.models import Recorded


class Relation(Recorded):
    """What one page or Character is to another: the source “owes” the target."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    words = models.CharField(max_length=60)
    mutual = models.BooleanField(default=False)
    secret = models.BooleanField(default=True)
    # The Player who added it, and may change it. None for a Director's.
    keeper = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # The sequence numbers of the Events that told Players of it, which hiding it takes back.
    told_at = models.JSONField(default=list)

    # Each of these threes is an `End`, in `world/relations/ends.py`.
    source_note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    source_member = models.ForeignKey(CastMember, models.CASCADE, null=True, related_name="+")
    source_known_as = models.TextField(blank=True)
    target_note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    target_member = models.ForeignKey(CastMember, models.CASCADE, null=True, related_name="+")
    target_known_as = models.TextField(blank=True)
