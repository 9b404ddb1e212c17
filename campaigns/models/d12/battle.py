from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.prep import PreparedScene
from campaigns.models.scene import Scene
from characters.models.recorded import Recorded, unique_in_play


class Side(models.TextChoices):
    PLAYERS = "players", "Players"
    NPCS = "npcs", "NPCs"
    NEITHER = "neither", "Bystanders"


class Battle(Recorded):
    """One Scene's Battle. With no Scene it is a map, prepared in secret."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    # The prepared Scene that a map belongs to, if any.
    prepared = models.ForeignKey(PreparedScene, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    round = models.PositiveIntegerField(default=0)
    # Counts each side's turns. A command names it, so a stale one is refused.
    turn = models.PositiveIntegerField(default=0)
    acting = models.CharField(max_length=7, choices=Side, blank=True)
    # The side that opens the next round, and whether this turn is its round's last.
    first = models.CharField(max_length=7, choices=Side, default=Side.PLAYERS.value)
    closing = models.BooleanField(default=True)

    class Meta:
        constraints = [unique_in_play("one_battle_a_scene", "scene")]


class Zone(Recorded):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    # Where the Players' characters arrive.
    entrance = models.BooleanField(default=False)


class ZoneLink(Recorded):
    """Two adjacent Zones, in either order."""

    one = models.ForeignKey(Zone, models.CASCADE, related_name="+")
    other = models.ForeignKey(Zone, models.CASCADE, related_name="+")


class Fighter(Recorded):
    """A character's part in a Battle."""

    zone = models.ForeignKey(Zone, models.CASCADE, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    side = models.CharField(max_length=7, choices=Side)
    # On a prepared map: stays hidden when the Battle starts.
    lurks = models.BooleanField(default=False)
    # The Chance left from their last Chance roll.
    chance = models.PositiveSmallIntegerField(default=0)
    # The kinds of action taken this round.
    taken = models.JSONField(default=list)
    extra_moves = models.PositiveSmallIntegerField(default=0)
    # By name: its Weaknesses exploited, and the Attacks that it owes in answer, oldest first.
    exploited = models.JSONField(default=list)
    provoked = models.JSONField(default=list)

    class Meta:
        constraints = [unique_in_play("once_in_a_zone", "zone", "member")]


class Discovery(Recorded):
    """An NPC's Attack or Weakness that the Players know of. It outlasts the Battle."""

    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    is_weakness = models.BooleanField()
    name = models.CharField(max_length=100)

    class Meta:
        constraints = [unique_in_play("discovered_once", "member", "is_weakness", "name")]
