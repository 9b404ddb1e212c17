"""The admin panel, where Directors write Packs. Importing a module registers its pages."""

from rules.admin import packs
from rules.rulesets import import_each

import_each("rules.admin.{key}")
