from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.world.in_play.people import cast

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    modules=[
        "campaigns.world.in_play.people",
        "campaigns.world.in_play.places",
        "campaigns.world.in_play.record",
    ],
    pages=[path("cast/", cast, name="cast")],
)
