from typing import Annotated, Any

from campaigns.engine.joining import Feature
from campaigns.engine.kinds import Secret, Stored, of_characters
from campaigns.engine.undo import counts
from characters.models.d20 import Baggage
from rules.resolvers.effects.marks import effects_of
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    stored=[
        Stored(
            Baggage,
            Secret(),
            loaded=of_characters,
            carried={"since": counts.latest},
            holds={"effects": Annotated[dict[str, Any], effects_of(D20Holder.BAGGAGE)]},
        )
    ],
    modules=["characters.baggage.commands"],
)
