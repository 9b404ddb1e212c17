from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.prep import PreparedScene
from campaigns.models.scene import Scene
from characters.models.d20 import Item
from characters.models.recorded import Recorded, unique_in_play


class Loot(Recorded):
    """Where an item that nobody holds is lying. It outlasts its Scene, so nothing vanishes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")

    class Meta:
        constraints = [unique_in_play("loot_lies_in_one_place", "item")]


class PreparedLoot(Recorded):
    """An item that nobody holds or sees yet."""

    prepared = models.ForeignKey(PreparedScene, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
