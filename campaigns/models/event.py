from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from campaigns.models.campaign import Campaign
from campaigns.models.scene import Scene
from campaigns.models.seat import Seat

# The commands whose `changes` are kept for Redo. Every other command's are for Undo.
TAKINGS_BACK = ("undo", "take_back")
ABOUT_UNDO = (*TAKINGS_BACK, "redo")
# The commands that log a line of talk, and those that write over one.
SAYINGS = ("say", "read_aloud")
REWORDINGS = ("edit_line", "unsay", "strike_line")
PACK_EDIT = "pack_edit"
# The actions that stand, and the takings back that have not been redone.
RECORDED = models.Q(undone=False, changes__isnull=False)


class Event(models.Model):
    """One command's entry in the log, with names and wording as they were then."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    sequence = models.PositiveIntegerField()
    # The sequence number of the first Event of the action that this one belongs to.
    action = models.PositiveIntegerField()
    command = models.CharField(max_length=40)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+", db_index=False)
    key = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")
    # The round that the Scene's fight was in afterwards, or 0 with no fight.
    round = models.PositiveIntegerField(default=0)

    # These come before the long columns, so a search need not read those. See `engine/index.py`.
    text = models.TextField(blank=True)
    secret_text = models.TextField(blank=True)
    tags = models.TextField(blank=True)
    notable = models.BooleanField(default=False)
    starred = models.BooleanField(default=False)

    # Lines for everyone, and the whole telling for those allowed it. Null means there is none.
    facts = models.JSONField(null=True)
    secret_facts = models.JSONField(null=True)
    for_directors = models.BooleanField(default=True)
    audience = models.ManyToManyField(Seat, related_name="+")

    # The before and after of each row changed. Only undo reads it; null puts it beyond undo.
    changes = models.JSONField(null=True)
    undone = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)
    # Earlier Events whose lines this one alters, for the stream to send again.
    amends = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="events_are_in_sequence", fields=["campaign", "sequence"]),
            models.UniqueConstraint(
                name="a_key_acts_once", fields=["seat", "key"], condition=models.Q(key__gt="")
            ),
        ]
        indexes = [
            models.Index(
                name="undoable_events",
                fields=["campaign", "sequence"],
                condition=models.Q(undone=False, changes__isnull=False),
            ),
            models.Index(
                name="notable_events",
                fields=["campaign", "sequence"],
                condition=models.Q(notable=True),
            ),
        ]

    @cached_property
    def is_recorded(self) -> bool:
        """A query that leaves `changes` unread annotates this instead."""
        return self.changes is not None

    @property
    def can_be_taken_back(self) -> bool:
        return not self.undone and self.command not in TAKINGS_BACK and self.is_recorded
