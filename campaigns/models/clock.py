from django.db import models

from campaigns.models.campaign import Campaign
from characters.models import Recorded

SEGMENTS = range(2, 13)


class Clock(Recorded):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey("Thread", models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=100)
    segments = models.PositiveSmallIntegerField(choices=[(n, str(n)) for n in SEGMENTS])
    # Counted down, so that undo knows that the tick which reached 0 needs every earlier one.
    left = models.PositiveSmallIntegerField()
    on_stage = models.BooleanField(default=False)
    # The Events that told the Players of it. Its lines leave them if it is made secret again.
    told_at = models.JSONField(default=list)

    class Meta:
        indexes = [models.Index(name="running_clocks", fields=["campaign", "archived"])]

    @property
    def filled(self) -> int:
        """Taking back a resizing can leave more than all of it."""
        return max(0, self.segments - self.left)

    @property
    def is_full(self) -> bool:
        return not self.left
