"""The games that a Pack or a campaign can be for."""

from importlib import import_module
from typing import Any

from django.db import models


class RulesetKey(models.TextChoices):
    """The values are stored in databases and files, so they never change."""

    D20 = "d20", "Proscenium"
    D12 = "d12", "Three Phases"


def from_each(module: str, name: str) -> dict[str, Any]:
    """By key, what each ruleset calls `name` in its own module, such as `rules.models.{key}`."""
    return {key: getattr(import_module(module.format(key=key)), name) for key in RulesetKey}
