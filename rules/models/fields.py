"""Columns that several kinds of entry share."""

from collections.abc import Iterable
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.resolvers import effects
from rules.resolvers.effects.fields import Option
from rules.text import fold


class SearchField(models.TextField):
    """The folded name and description, renewed by every whole save and by `bulk_create`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        folded = fold(f"{model_instance.name} {model_instance.description}")
        setattr(model_instance, self.attname, folded)
        return folded


def choices(options: Iterable[Option]) -> list[tuple[Any, str]]:
    return [(option.value, option.label) for option in options]


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def no_effects() -> dict[str, Any]:
    return effects.dump()


def rule(name: str, condition: models.Q, message: str) -> models.CheckConstraint:
    return models.CheckConstraint(
        name=f"%(app_label)s_%(class)s_{name}", condition=condition, violation_error_message=message
    )
