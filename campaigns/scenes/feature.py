from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import Stored, of_table, through
from campaigns.models import Handout, PreparedRole, PreparedScene
from campaigns.scenes.cast.views import cast
from campaigns.scenes.handouts.views import handout_picture, handouts
from campaigns.scenes.prep.views import prep

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[
        Stored(PreparedScene, loaded=of_table),
        Stored(PreparedRole, loaded=through("prepared__campaign")),
        Stored(Handout, loaded=of_table),
    ],
    modules=[
        "campaigns.scenes.cast.casting",
        "campaigns.scenes.cast.commands",
        "campaigns.scenes.cast.panels",
        "campaigns.scenes.commands",
        "campaigns.scenes.handouts.commands",
        "campaigns.scenes.handouts.projection",
        "campaigns.scenes.prep.panels",
        "campaigns.scenes.prep.scenes",
    ],
    pages=[
        path("cast/", cast, name="cast"),
        path("prep/", prep, name="prep"),
        path("handouts/", handouts, name="handouts"),
        path("handouts/<int:handout_id>/picture/", handout_picture, name="handout_picture"),
    ],
)
