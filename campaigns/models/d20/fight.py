from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.prep import PreparedScene
from campaigns.models.scene import Scene
from characters.models.recorded import Recorded, unique_in_play


class Fight(Recorded):
    """One Scene's Stage Play. With no Scene it is an encounter, prepared in secret."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    # The prepared Scene that an encounter belongs to, if any.
    prepared = models.ForeignKey(PreparedScene, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    round = models.PositiveIntegerField(default=0)
    # Counts the turns that Players can see. A command names it, so a stale one is refused.
    turn = models.PositiveIntegerField(default=0)
    current = models.ForeignKey("Party", models.SET_NULL, null=True, related_name="+")
    # [cluster, cluster, Distance] for each pair that is further apart than Nearby.
    gaps = models.JSONField(default=list)

    class Meta:
        constraints = [unique_in_play("one_fight_a_scene", "scene")]


class Party(Recorded):
    """A side that takes its turn together. It is hidden when all of its members are."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    position = models.PositiveIntegerField()
    in_action = models.BooleanField(default=False)
    # In a prepared encounter: the place kept for the Leads, and a party that stays hidden.
    for_leads = models.BooleanField(default=False)
    lurks = models.BooleanField(default=False)
    # The Director gave it no name, so it is named after its members.
    unnamed = models.BooleanField(default=False)
    # The Players have read its name.
    seen = models.BooleanField(default=False)


class Combatant(Recorded):
    party = models.ForeignKey(Party, models.CASCADE, related_name="+")
    member = models.ForeignKey(CastMember, models.CASCADE, related_name="+")
    cluster = models.PositiveIntegerField()
    actions_used = models.PositiveSmallIntegerField(default=0)
    cue_used = models.BooleanField(default=False)
    # The command and fields of their last attack, for "Again".
    again = models.JSONField(default=dict)
    # In a prepared encounter: the alias that they take when it starts.
    enters_as = models.CharField(max_length=60, blank=True)

    class Meta:
        constraints = [unique_in_play("once_in_a_party", "party", "member")]
