from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign


class Seat(models.Model):
    """A person's place at a table. A removed seat is kept, because Events point to it."""

    # The columns that say who may take the seat, and what is sealed from its holder.
    LINK = ("link_hash", "link_works_once", "relinked_at", "knocks")
    SEAL = ("sealed_at", "first_sealed_at", "password_unseals", "seated_at", "has_directed")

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
    # The browsers that are asking for the seat. See `tables/seats/knocks.py`.
    knocks = models.JSONField(default=list)

    # When a Director handed the seat out, which seals all that was private to it by then. See
    # `tables/seats/sealing.py`.
    sealed_at = models.DateTimeField(null=True)
    # While it is sealed: whether its password is one that the Director cannot have chosen.
    password_unseals = models.BooleanField(default=False)
    # These three decide who may lift a seal. Sealing a seat again keeps `first_sealed_at`.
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
