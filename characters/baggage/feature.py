from campaigns.engine.joining import Feature
from campaigns.engine.kinds import Secret, Stored, of_characters
from campaigns.engine.undo import counts
from characters.models.d20 import Baggage
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    stored=[Stored(Baggage, Secret(), loaded=of_characters, carried={"since": counts.latest})],
    modules=["characters.baggage.commands"],
)
