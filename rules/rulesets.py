"""The games that a Pack or a campaign can be for."""

from importlib import import_module
from types import ModuleType
from typing import Any

from django.db import models


class RulesetKey(models.TextChoices):
    """The values are stored in databases and files, so they never change.

    A value is also the name of the ruleset's own module or folder in each part of the project.
    """

    D20 = "d20", "Proscenium"
    D12 = "d12", "Three Phases"


# The default in every form, and for a file or an address that names no ruleset.
FIRST_RULESET = RulesetKey.D20


def import_each(module: str) -> dict[str, ModuleType]:
    """By key, each ruleset's own module at a path such as `rules.models.{key}`."""
    return {key: import_module(module.format(key=key)) for key in RulesetKey}


def from_each(module: str, name: str) -> dict[str, Any]:
    """By key, what each ruleset's own module calls `name`."""
    return {key: getattr(found, name) for key, found in import_each(module).items()}
