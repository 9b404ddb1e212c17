from typing import ClassVar, Self, TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model)


def unique_in_play(name: str, *fields: str, **where: bool) -> models.UniqueConstraint:
    """A unique constraint that ignores archived rows, and any that `where` does not match."""
    condition = models.Q(archived=False, **where)
    return models.UniqueConstraint(name=name, fields=fields, condition=condition)


class LiveManager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(archived=False)


class Recorded(models.Model):
    """A game row. It is archived, never deleted, so that undo can always bring it back."""

    archived = models.BooleanField(default=False)

    objects: ClassVar[LiveManager[Self]] = LiveManager()

    class Meta:
        abstract = True


class Gained(Recorded):
    """Something that a Character came by, at a moment that their story can point to."""

    # The sequence number of the Event that gave it to them. 0 if that is not known.
    since = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
