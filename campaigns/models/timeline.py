from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.journal import Note
from campaigns.models.prep import PreparedScene
from campaigns.models.scene import Scene
from characters.models import Recorded


class WorldDate(Recorded):
    """A date in the group's own words. Nothing is read from them: `position` gives the order."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    words = models.CharField(max_length=80)
    # The words folded, by which a date that is typed again is found.
    key = models.TextField()
    position = models.BigIntegerField()

    class Meta:
        ordering = ["position", "pk"]
        indexes = [models.Index(name="dates_in_order", fields=["campaign", "position"])]


class Dated(Recorded):
    """A Scene, a prepared Scene or a page on its date. A Character's page has both of its ids."""

    date = models.ForeignKey(WorldDate, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    prepared = models.ForeignKey(PreparedScene, models.CASCADE, null=True, related_name="+")
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, null=True, related_name="+")
