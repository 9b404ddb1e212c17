"""The games that a Pack or a campaign can be for."""

from django.db import models


class RulesetKey(models.TextChoices):
    """The values are stored in databases and files, so they never change."""

    D20 = "d20", "Proscenium"
    D12 = "d12", "Three Phases"
