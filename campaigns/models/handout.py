from django.db import models

from campaigns.models.campaign import Campaign
from characters.models import Recorded


class Handout(Recorded):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    title = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    # A file in the campaign's folder of pictures, and its description for those who cannot see it.
    picture = models.CharField(max_length=40, blank=True)
    alt = models.CharField(max_length=300, blank=True)
    # Once revealed it is every Player's to keep. One at a time is also showing, on every screen.
    revealed = models.BooleanField(default=False)
    showing = models.BooleanField(default=False)
    # The same for chosen Players, by seat id: who keeps it, and who has it on screen.
    revealed_to = models.JSONField(default=list)
    showing_to = models.JSONField(default=list)

    @property
    def is_out(self) -> bool:
        """Whether any Player has it."""
        return self.revealed or bool(self.revealed_to)
