"""The rooms that are joined to the engine. Loose ends are listed in this order."""

from importlib import import_module

from campaigns.engine.joining import Feature
from rules.rulesets import RulesetKey

ROOMS = [
    "campaigns.tables",
    "campaigns.scenes",
    "campaigns.story",
    "campaigns.story.threads",
    "campaigns.story.clocks",
    "campaigns.world",
    "campaigns.world.editor",
    "campaigns.world.in_play",
    "campaigns.world.maps",
    "campaigns.world.relations",
    "campaigns.world.timeline",
    "campaigns.world.search",
    "campaigns.history",
    "campaigns.roll_tables",
    "characters.in_play",
    "characters.sheets",
    "characters.builder",
    "campaigns.engine",
    *(f"campaigns.{key}" for key in RulesetKey.values),
    "campaigns.respites",
    "characters.baggage",
    "characters.unlocks",
    "characters.equipment",
]

FEATURES: list[Feature] = [import_module(f"{room}.feature").FEATURE for room in ROOMS]
