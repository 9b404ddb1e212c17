from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign


class Seat(models.Model):
    """A person's place at a table. A removed seat is kept, because Events point to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    name = models.CharField(max_length=60)
    is_director = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    link_hash = models.CharField(max_length=64, blank=True, db_index=True)
    # A link from a Director works once, so that the copy which they keep opens nothing.
    link_works_once = models.BooleanField(default=False)
    # When the link was last replaced. A password given before then does not hold the seat.
    relinked_at = models.DateTimeField(null=True)
    # The browsers that are asking for the seat. See `seats.knocks`.
    knocks = models.JSONField(default=list)

    # When a Director handed the seat out. What was private by then is closed. See `seats.sealing`.
    sealed_at = models.DateTimeField(null=True)
    # While it is sealed: whether its password is one that the Director cannot have chosen.
    password_unseals = models.BooleanField(default=False)
    # These decide whose word can lift a seal. The first stays put when a seat is sealed anew.
    first_sealed_at = models.DateTimeField(null=True)
    seated_at = models.DateTimeField(default=timezone.now)
    has_directed = models.BooleanField(default=False)
    # The campaign was moved here without this seat's private notes, and its holder is being told.
    notes_stayed_behind = models.BooleanField(default=False)

    # Not stored: the Director who is viewing the table as this seat, in this request.
    previewer: "Seat | None" = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_seat_each", fields=["campaign", "user"], condition=models.Q(removed=False)
            ),
        ]

    def __str__(self) -> str:
        return self.name
