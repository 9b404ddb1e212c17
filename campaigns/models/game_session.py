from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.seat import Seat


class GameSession(models.Model):
    """One sitting. Its Events run from `first_sequence` up to the next game session's.

    So whatever follows its close, such as an award, is told with it. Undo leaves it alone.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=100, blank=True)
    began_at = models.DateTimeField(default=timezone.now)
    first_sequence = models.PositiveIntegerField()
    # Null while it is open.
    last_sequence = models.PositiveIntegerField(null=True)
    # It was opened automatically by play, so it may be closed automatically after a long silence.
    opened_itself = models.BooleanField(default=False)
    came = models.ManyToManyField(Seat, related_name="+")

    # Markdown: what the table reads, the same folded for search, and the Directors' own copy.
    recap = models.TextField(blank=True)
    recap_text = models.TextField(blank=True)
    recap_draft = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="game_sessions_are_numbered", fields=["campaign", "number"]
            ),
        ]
        indexes = [
            models.Index(name="game_sessions_in_order", fields=["campaign", "first_sequence"])
        ]

    def __str__(self) -> str:
        return f"Game session {self.number}" + (f": {self.title}" if self.title else "")
