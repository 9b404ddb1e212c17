from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.seat import Seat


class Audience(models.TextChoices):
    PRIVATE = "private"
    DIRECTORS = "directors"
    SHARED = "shared"


class Topic(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    PLOT = "plot"
    OTHER = "other"


class Note(models.Model):
    """A page of the journal. Like talk, it is outside undo: it has versions and a bin instead."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience)
    topic = models.CharField(max_length=10, choices=Topic)
    title = models.CharField(max_length=100)
    # Markdown, in which `[[#3]]` stands for this note's Mention number 3.
    text = models.TextField(blank=True)
    # The secrets cut from the text by `world/journal/secrets.py`. If null, they are still in it.
    secrets = models.JSONField(null=True)
    editor = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)
    binned = models.BooleanField(default=False)


class NoteVersion(models.Model):
    """What a note said before an edit. It stays with the audience that it had then."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="versions")
    audience = models.CharField(max_length=10, choices=Audience)
    title = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    secrets = models.JSONField(null=True)
    editor = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    saved_at = models.DateTimeField()


class Mention(models.Model):
    """A note names a Character, another note, or something that has no page yet."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="mentions")
    number = models.PositiveIntegerField()
    member = models.ForeignKey(CastMember, models.CASCADE, null=True, related_name="+")
    target = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    # Shown to a reader who may not see the target: its public name when the note was written.
    words = models.CharField(max_length=100, blank=True)
    # False once the mention is only in earlier versions of the note.
    current = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="mentions_are_numbered", fields=["note", "number"]),
        ]
