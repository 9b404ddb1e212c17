"""The models that every ruleset has. A ruleset's own are imported from its package."""

from characters.models import d12, d20  # noqa: F401  Django learns of a model when it is imported.
from characters.models.character import Character
from characters.models.conditions import ActiveCondition, Tally
from characters.models.recorded import Recorded

__all__ = ["ActiveCondition", "Character", "Recorded", "Tally"]
