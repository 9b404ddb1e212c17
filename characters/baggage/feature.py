from campaigns.engine.joining import Feature
from campaigns.engine.kinds import Stored, of_characters
from characters.models.d20 import Baggage
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    stored=[Stored(Baggage, loaded=of_characters)],
    modules=["characters.baggage.commands"],
)
