from django.db import models

from characters.models.character import Character
from characters.models.recorded import Gained
from rules.models.fields import no_effects


class Baggage(Gained):
    """With no name it is undescribed, and counts all the same."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    description = models.TextField(blank=True)
    effects = models.JSONField(default=no_effects)
    # Effects that a Player wrote do nothing until a Director has agreed to them.
    agreed = models.BooleanField(default=True)
    cause = models.CharField(max_length=200, blank=True)
