from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import Secret, Stored, through
from campaigns.models import Thread, ThreadMoment

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[
        Stored(
            Thread,
            Secret(shown=lambda row: not row.secret, veils=["secret"], open_to_directors=True),
            loaded=through("campaign", settled=False),
            piecemeal=True,
        ),
        Stored(ThreadMoment, Secret(open_to_directors=True)),
    ],
)
