"""The admin panel, where Directors write Packs. Importing a module registers its pages."""

from rules.admin import d12, d20, packs

__all__ = ["d12", "d20", "packs"]
