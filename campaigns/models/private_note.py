from django.db import models
from django.utils import timezone

from campaigns.models.cast import CastMember
from campaigns.models.seat import Seat


class PrivateNote(models.Model):
    """One seat's notes on one Character. Nobody else reads them, and undo leaves them alone.

    A sealed seat writes a second row beside the one that it cannot read.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)
    saved_at = models.DateTimeField(default=timezone.now)
