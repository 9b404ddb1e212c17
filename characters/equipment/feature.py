from campaigns.engine.joining import Feature
from characters.equipment.stored import KINDS
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    stored=KINDS,
    modules=[
        "characters.equipment.editing",
        "characters.equipment.handing_out",
        "characters.equipment.loot",
        "characters.equipment.fallen",
        "characters.equipment.panels",
        "characters.equipment.props.commands",
        "characters.equipment.props.panels",
        "characters.equipment.tweaks.card",
        "characters.equipment.tweaks.commands",
        "characters.equipment.upkeep",
        "characters.equipment.wielding",
    ],
)
