"""A Three Phases Scene: its phase, and what threatens those in it."""

from django.db import models

from campaigns.models.scene import Scene
from characters.models.recorded import Recorded, unique_in_play
from rules.models.fields import choices
from rules.resolvers.d12.terms import Difficulty, Phase


class ScenePhase(Recorded):
    """A Scene with none is Calm."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    phase = models.CharField(max_length=10, choices=choices(Phase))

    class Meta:
        constraints = [unique_in_play("one_phase_a_scene", "scene")]


class Consequence(Recorded):
    """Pinned for all until the GM marks it averted or suffered, which archives it."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    text = models.CharField(max_length=200)
    # What a Task to avert it must meet, if the GM has said.
    target = models.PositiveSmallIntegerField(choices=choices(Difficulty), null=True)
