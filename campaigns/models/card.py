from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from characters.models import Recorded


class Card(Recorded):
    """Something that waits on a person. It is archived once answered or withdrawn."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=30)
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    other = models.ForeignKey(CastMember, models.CASCADE, null=True, related_name="+")
    secret = models.BooleanField(default=False)
    # The numbers as they stood when the card was dealt, so what was shown is what is rolled.
    facts = models.JSONField(default=dict)
    # The keys of its "when it applies" boxes that are ticked, by cast member.
    ticked = models.JSONField(default=dict)
    # Set when the answer completes the action that dealt the card, so one undo takes both.
    action = models.PositiveIntegerField(null=True)
    # The sequence number that it was dealt at, or that of the leftover card that led to it.
    since = models.PositiveIntegerField(default=0)
    # For a group roll: the sequence number of the call, which all of its cards share.
    group = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(name="waiting_cards", fields=["campaign", "archived"]),
            models.Index(
                name="cards_of_a_group",
                fields=["campaign", "group"],
                condition=models.Q(group__isnull=False),
            ),
        ]
