from django.db import models

from characters.models import Character
from characters.models.recorded import Recorded, unique_in_play


class Persona(Recorded):
    """How to play an NPC. For Directors alone, even if the NPC's sheet is opened."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    role = models.CharField(max_length=120, blank=True)
    # These three are Markdown.
    want = models.TextField(blank=True)
    voice = models.TextField(blank=True)
    # Their secret. A command's field named `secret` asks for it to be done in secret.
    hidden_truth = models.TextField(blank=True)

    class Meta:
        constraints = [unique_in_play("one_persona_each", "character")]
