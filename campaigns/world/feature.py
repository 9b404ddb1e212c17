from django.urls import include, path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.world.compendium.views import compendium, rules
from campaigns.world.journal.stored import KINDS
from campaigns.world.links import views as links

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=KINDS,
    modules=[
        "campaigns.world.journal.backlinks",
        "campaigns.world.journal.browsing",
        "campaigns.world.journal.owners",
        "campaigns.world.journal.projection",
        "campaigns.world.journal.revealing",
    ],
    pages=[
        path("compendium/", compendium, name="compendium"),
        path("rules/", rules, name="rules"),
        path("journal/", include("campaigns.world.journal.urls")),
        path("link/", links.follow, name="follow_link"),
        path("link/picture/", links.picture, name="embed"),
        path("link/names/", links.suggest, name="suggest_names"),
    ],
)
