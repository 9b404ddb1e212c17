from typing import Self
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q

from rules.models.fields import rule
from rules.rulesets import FIRST_RULESET, RulesetKey

Visitor = AbstractBaseUser | AnonymousUser


class PackQuerySet(models.QuerySet["Pack"]):
    """Who may open a Pack as its author. Players read content through their campaign instead."""

    def readable_by(self, user: Visitor) -> Self:
        if _is(user, "is_superuser"):
            return self.all()
        if _is(user, "is_staff"):
            return self.filter(Q(owner=None) | Q(owner=user.pk))
        return self.filter(is_starter=True)

    def changeable_by(self, user: Visitor) -> Self:
        if _is(user, "is_superuser"):
            return self.filter(is_starter=False)
        return self.filter(owner=user.pk) if _is(user, "is_staff") else self.none()


def _is(user: Visitor, role: str) -> bool:
    return user.is_active and getattr(user, role, False)


class Pack(models.Model):
    """A set of authored content. One with no owner is the host's, and every Director reads it."""

    uuid = models.UUIDField(default=uuid4, editable=False)
    name = models.CharField(max_length=100)
    ruleset = models.CharField(
        max_length=10,
        choices=RulesetKey,
        default=FIRST_RULESET.value,
        help_text="Fixed once saved.",
    )
    description = models.TextField(blank=True, max_length=10_000, help_text="Markdown.")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="packs"
    )
    is_starter = models.BooleanField(
        "starter Pack", default=False, help_text="Read-only, and available to everybody."
    )

    # Renewed by `announce_change`, so that every process knows when its copy is out of date.
    revision = models.UUIDField(default=uuid4, editable=False)

    objects = PackQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = "Pack"
        constraints = [
            rule("named", ~Q(name=""), "A Pack needs a name."),
            rule(
                "starter_unowned",
                Q(is_starter=False) | Q(owner=None),
                "A starter Pack has no owner.",
            ),
            # Per owner, so that two Directors can import one file.
            models.UniqueConstraint(
                fields=["owner", "uuid"],
                name="rules_pack_uuid_per_owner",
                violation_error_message="This owner has this Pack already.",
            ),
            models.UniqueConstraint(
                fields=["uuid"],
                condition=Q(owner=None),
                name="rules_pack_uuid_unowned",
                violation_error_message="This Pack is installed already.",
            ),
        ]

    def __str__(self) -> str:
        return self.name
