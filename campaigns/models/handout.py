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
    # Once revealed it is the Players' to keep. One at a time is also showing, on every screen.
    revealed = models.BooleanField(default=False)
    showing = models.BooleanField(default=False)
