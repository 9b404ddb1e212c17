from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.handout import Handout
from campaigns.models.journal import Note
from campaigns.models.prep import PreparedScene
from campaigns.models.scene import Scene
from characters.models import Recorded


class DeskKind(models.TextChoices):
    TEXT = "text", "Your own text"
    PASSAGE = "passage", "Passage"
    CLUE = "clue", "Clue"
    ROLL = "roll", "Roll"
    HANDOUT = "handout", "Handout"
    TABLE = "table", "Table"


class DeskItem(Recorded):
    """Something that a Director has ready for a Scene. Players never see the row itself."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # It has one of these two. If that has ended or been discarded, an unused item is left over.
    prepared = models.ForeignKey(PreparedScene, models.CASCADE, null=True, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=DeskKind)
    position = models.PositiveIntegerField(default=0)
    used = models.BooleanField(default=False)
    # Markdown: a Director's own text, a passage or a clue. For a roll, what it is for.
    text = models.TextField(blank=True)
    # For a clue: the ids of the Leads who found it alone, and whether everyone has been told.
    found_by = models.JSONField(default=list)
    known_to_all = models.BooleanField(default=False)
    handout = models.ForeignKey(Handout, models.CASCADE, null=True, related_name="+")
    # For a table: the note that holds it, and the heading that it stands under.
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    heading = models.CharField(max_length=200, blank=True)
    # For a roll: what the ruleset needs to call it.
    roll = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(
                name="unused_desk_items",
                fields=["campaign"],
                condition=models.Q(used=False, archived=False),
            )
        ]
