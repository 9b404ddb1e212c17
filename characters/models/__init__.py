"""The models that every ruleset has. A ruleset's own are imported from its package."""

from characters.models.character import Character
from characters.models.conditions import ActiveCondition, Tally
from characters.models.recorded import Recorded
from rules.rulesets import import_each

# Django learns of a model when it is imported.
import_each("characters.models.{key}")
