from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.seat import Seat
from characters.models import Recorded


class Thread(Recorded):
    """Something that the story has left open, between the one who owes and the one who is owed."""

    class Kind(models.TextChoices):
        PROMISE = "promise"
        DEBT = "debt"
        QUESTION = "question"
        GOAL = "goal"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PROMISE)
    text = models.CharField(max_length=300)
    # The Player who started it, who may read it even while it is secret. None for a Director's.
    keeper = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    secret = models.BooleanField(default=True)
    settled = models.BooleanField(default=False)
    outcome = models.CharField(max_length=300, blank=True)
    # The sequence number of the Event that last settled it.
    settled_at = models.PositiveIntegerField(default=0)

    # Each side is one Character, the whole party, or nobody. Players read an NPC by the name that
    # they were told, so a later disguise does not show here. It is blank if they were told none.
    owing = models.ForeignKey(CastMember, models.SET_NULL, null=True, related_name="+")
    owing_known_as = models.TextField(blank=True)
    owing_is_party = models.BooleanField(default=False)
    owed = models.ForeignKey(CastMember, models.SET_NULL, null=True, related_name="+")
    owed_known_as = models.TextField(blank=True)
    owed_is_party = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(name="open_threads", fields=["campaign", "settled"])]


class ThreadMoment(Recorded):
    """An Event that moved a thread. It holds none of that Event's words."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    sequence = models.PositiveIntegerField()
    # Whoever linked a line of the story to the thread. None for a change to the thread itself.
    added_by = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
