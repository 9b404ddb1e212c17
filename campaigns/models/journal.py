from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.cast import CastMember
from campaigns.models.seat import Seat
from characters.models import Recorded
from rules.art.backdrops.terms import Drawing, Light, Weather
from rules.models.fields import choices


class Audience(models.TextChoices):
    PRIVATE = "private"
    DIRECTORS = "directors"
    SHARED = "shared"


class Topic(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    FACTION = "faction"
    THING = "thing"
    LORE = "lore"
    PLOT = "plot"
    # It is shown whole beside each page that it mentions.
    THEORY = "theory"
    OTHER = "other"


class Note(models.Model):
    """A page of the World. Like talk, it is outside undo: it has versions and a bin instead."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience)
    topic = models.CharField(max_length=10, choices=Topic)
    title = models.CharField(max_length=100)
    # Markdown under its front matter. `[[#3]]` stands for this note's Mention number 3.
    text = models.TextField(blank=True)
    # The secrets cut from the text by `world/journal/secrets.py`. If null, they are still in it.
    secrets = models.JSONField(null=True)
    editor = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)
    binned = models.BooleanField(default=False)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Whose page it is. Players do not know that while the Character is hidden or disguised.
    member = models.OneToOneField(CastMember, models.SET_NULL, null=True, related_name="+")
    # A place's backdrop. Each is suggested by the title while it is blank.
    drawing = models.CharField(max_length=20, blank=True, choices=choices(Drawing))
    light = models.CharField(max_length=20, blank=True, choices=choices(Light))
    weather = models.CharField(max_length=20, blank=True, choices=choices(Weather))
    # Where it lay in a vault, and a digest by which the next import tells what has changed.
    source = models.TextField(blank=True)
    source_digest = models.TextField(blank=True)

    # `world/journal/indexing.py` derives these from the title and the open text.
    sort_key = models.TextField(blank=True)
    opening = models.TextField(blank=True)
    picture = models.CharField(max_length=40, blank=True)

    class Meta:
        # A list is found from these alone, so it never reads past a long text.
        indexes = [
            models.Index(
                name=name, fields=[*first, "sort_key", "id", "binned", "audience", "topic", *last]
            )
            for name, first, last in (
                ("pages_in_order", ["campaign"], ["author", "saved_at", "parent"]),
                ("pages_in_a_page", ["campaign", "parent"], ["author", "saved_at"]),
            )
        ]


class NoteVersion(models.Model):
    """What a note said before an edit. It stays with the audience that it had then."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="versions")
    audience = models.CharField(max_length=10, choices=Audience)
    title = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    secrets = models.JSONField(null=True)
    editor = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    saved_at = models.DateTimeField()


class Attachment(models.Model):
    """A picture that pages can embed. Whoever reads the words that embed it may see it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # Who added it. One from a vault has none, and is the Directors'.
    author = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # As it is typed in `![[name]]`, and folded.
    name = models.TextField()
    key = models.TextField()
    picture = models.CharField(max_length=40, blank=True, db_index=True)
    # Of the file that it was redrawn from.
    digest = models.CharField(max_length=64, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)


class Mention(models.Model):
    """A note names a Character, another note, a picture, or something that has no page yet."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="mentions")
    number = models.PositiveIntegerField()
    member = models.ForeignKey(CastMember, models.CASCADE, null=True, related_name="+")
    target = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    attachment = models.ForeignKey(Attachment, models.CASCADE, null=True, related_name="+")
    # Shown to a reader who may not see the target: its public name when the note was written.
    words = models.CharField(max_length=100, blank=True)
    # False once the mention is only in earlier versions of the note.
    current = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="mentions_are_numbered", fields=["note", "number"]),
        ]


class NoteKey(models.Model):
    """A name or a tag by which a note is found. None comes from a secret."""

    class Kind(models.TextChoices):
        TITLE = "title"
        ALIAS = "alias"
        TAG = "tag"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    note = models.ForeignKey(Note, models.CASCADE, related_name="keys")
    kind = models.CharField(max_length=5, choices=Kind)
    # Folded, and as it was written.
    key = models.TextField()
    shown = models.TextField()

    class Meta:
        indexes = [models.Index(name="notes_by_key", fields=["campaign", "kind", "key", "note"])]


class NoteText(models.Model):
    """A note's folded words. It holds the secrets too, so check each hit as its reader reads it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    note = models.OneToOneField(Note, models.CASCADE, related_name="+")
    words = models.TextField(blank=True)


class Revelation(Recorded):
    """A secret block that Players were told. They keep these words, whatever the block becomes."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    # The one Player who was told. None for everyone.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # The block as it was stored, with its mentions by number.
    text = models.TextField()
    # Of the Event that told them.
    sequence = models.PositiveIntegerField()
