from django.db import models

from campaigns.models.cast import CastMember
from campaigns.models.seat import Seat


class PrivateNote(models.Model):
    """One seat's notes on one Character. Nobody else reads them, and undo leaves them alone."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_note_each", fields=["seat", "member"])]
