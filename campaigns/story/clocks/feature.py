from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import Secret, Stored, of_table
from campaigns.engine.undo import counts
from campaigns.models import Clock
from rules.typed_json import Number

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[
        Stored(
            Clock,
            Secret(shown=lambda row: row.on_stage, veils=["on_stage"]),
            loaded=of_table,
            piecemeal=True,
            carried={"left": counts.used, "told_at": counts.listed},
            names_shown=lambda state: (row.title for row in state.rows(Clock) if row.on_stage),
            holds={"told_at": list[Number]},
        ),
    ],
    modules=["campaigns.story.clocks.commands", "campaigns.story.clocks.projection"],
)
