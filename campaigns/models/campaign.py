import secrets
from datetime import datetime, timedelta

from django.apps import apps
from django.db import models
from django.utils import timezone

from rules.models import Pack
from rules.resolvers.d12.terms import HARM_LIMIT, UNARMED_PRESENCE
from rules.resolvers.d20.terms import HouseRules
from rules.rulesets import FIRST_RULESET, RulesetKey


def new_invite() -> str:
    return secrets.token_urlsafe(16)


class Campaign(models.Model):
    """One table. Its row is the lock that puts the table's commands in order."""

    # Saved with every Event.
    PROGRESS = ("sequence", "session_number", "played_at")

    name = models.CharField(max_length=60)
    # It never changes, since nothing stored under one ruleset means anything under another.
    ruleset = models.CharField(max_length=10, choices=RulesetKey, default=FIRST_RULESET.value)
    created_at = models.DateTimeField(auto_now_add=True)
    archived = models.BooleanField(default=False)
    # Kept readable, unlike a seat link: the Director shows it again and again.
    invite = models.CharField(max_length=32, unique=True, default=new_invite)
    # Whether the big screen shows the invite's QR code.
    invite_shown = models.BooleanField(default=False)
    # The TVs and overlays that watch the table. See `engine/web/screens.py`.
    screens = models.JSONField(default=dict)
    sequence = models.PositiveIntegerField(default=0)
    paused = models.BooleanField(default=False)
    # The latest game session, and when it last saw play. That is null once it is closed.
    # They are kept here to spare every roll a query.
    session_number = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)
    next_game_at = models.DateTimeField(null=True)
    # Goes up with whatever may change a page: an edit, or an Event that is not a roll or talk.
    revision = models.PositiveBigIntegerField(default=0)

    # Proscenium's house rules.
    drops_raise_minimum = models.BooleanField(default=False)
    new_baggage_counts = models.BooleanField(default=True)
    starting_xp = models.PositiveSmallIntegerField(default=12)
    unarmed_damage = models.PositiveSmallIntegerField(default=1)
    # Three Phases' house rules.
    add_2d12 = models.BooleanField(default=False)
    unarmed_presence = models.PositiveSmallIntegerField(default=UNARMED_PRESENCE)
    harm_limit = models.PositiveSmallIntegerField(default=HARM_LIMIT)

    # Names one of the demo campaigns, so that each is made once.
    demo = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def next_game(self) -> datetime | None:
        """The planned date until it is past. If play has not begun, it stays three hours longer."""
        grace = timedelta(hours=0 if self.played_at else 3)
        planned = self.next_game_at
        return planned if planned and planned + grace > timezone.now() else None

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.drops_raise_minimum, self.new_baggage_counts)

    @property
    def packs(self) -> models.QuerySet[Pack]:
        """The Packs whose content is offered here."""
        choices = apps.get_model("campaigns.PackChoice").objects.filter(campaign=self)
        on, off = (choices.filter(enabled=each).values("pack") for each in (True, False))
        wanted = models.Q(pk__in=on) | models.Q(is_starter=True)
        return Pack.objects.filter(wanted, ruleset=self.ruleset).exclude(pk__in=off)
