from django.urls import include, path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.world.compendium.views import compendium, rules
from campaigns.world.journal.stored import KINDS

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=KINDS,
    modules=["campaigns.world.journal.projection"],
    pages=[
        path("compendium/", compendium, name="compendium"),
        path("rules/", rules, name="rules"),
        path("journal/", include("campaigns.world.journal.urls")),
    ],
)
