from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.journal import Note
from characters.models import Recorded

_PERCENT = [MinValueValidator(0), MaxValueValidator(100)]


class Map(Recorded):
    """A page's picture to pan and zoom. Whoever reads the page sees it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    picture = models.CharField(max_length=40)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # Its description, for those who cannot see it.
    alt = models.CharField(max_length=300, blank=True)
    # Where people last pointed. What was pointed at while Players could not look is kept apart.
    points = models.JSONField(default=list)
    secret_points = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_map_a_page", fields=["note"], condition=models.Q(archived=False)
            ),
        ]


class ShownMap(Recorded):
    """The map that is on the table and the big screen."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    # The Director was warned that Players cannot read its page. If not, hiding the page hides it.
    insisted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_map_shown", fields=["campaign"], condition=models.Q(archived=False)
            ),
        ]


class Pin(Recorded):
    """It leads to a page or to a Character, or is only a label, or is the party's marker."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    # Percentages of the picture, from its top left corner.
    x = models.FloatField(validators=_PERCENT)
    y = models.FloatField(validators=_PERCENT)
    label = models.CharField(max_length=100, blank=True)
    # These three are an `End`, in `world/relations/ends.py`, so a pin follows no later disguise.
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")
    member = models.ForeignKey(CastMember, models.SET_NULL, null=True, related_name="+")
    known_as = models.CharField(max_length=100, blank=True)
    is_party = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)
    # The Event that told the Players of it, or 0. Its line leaves them if the pin does.
    told_at = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_party_a_map",
                fields=["map"],
                condition=models.Q(archived=False, is_party=True),
            ),
        ]
