from django.db import models

from campaigns.models.campaign import Campaign
from characters.models import Recorded


class Boundary(Recorded):
    """A line or a veil. It has no author and no time, so that nothing can point to who asked."""

    class Kind(models.TextChoices):
        LINE = "line"
        VEIL = "veil"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=4, choices=Kind)
    text = models.CharField(max_length=200)
    # A Director has acknowledged it. It applies whether or not they have.
    heard = models.BooleanField(default=False)
