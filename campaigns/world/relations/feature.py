from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import Secret, Stored
from campaigns.models import Relation
from campaigns.world.relations.views import all_relations
from rules.typed_json import Number

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[
        Stored(
            Relation,
            Secret(shown=lambda row: not row.secret, veils=["secret"], open_to_directors=True),
            holds={"told_at": list[Number]},
        )
    ],
    modules=["campaigns.world.relations.commands", "campaigns.world.relations.projection"],
    pages=[path("relations/", all_relations, name="relations")],
)
