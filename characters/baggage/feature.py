from campaigns.engine.joining import Feature
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    modules=["characters.baggage.commands"],
)
