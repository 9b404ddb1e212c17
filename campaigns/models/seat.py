from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign


class Seat(models.Model):
    """A person's place at a table. A removed seat is kept, because Events point to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    name = models.CharField(max_length=60)
    is_director = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    link_hash = models.CharField(max_length=64, blank=True, db_index=True)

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
