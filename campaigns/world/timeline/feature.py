from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import Secret, Stored
from campaigns.models import Dated, WorldDate
from campaigns.world.timeline.views import timeline

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[Stored(WorldDate, Secret(), piecemeal=True), Stored(Dated, Secret())],
    modules=[
        "campaigns.world.timeline.dates",
        "campaigns.world.timeline.dating",
        "campaigns.world.timeline.projection",
    ],
    pages=[path("timeline/", timeline, name="timeline")],
)
