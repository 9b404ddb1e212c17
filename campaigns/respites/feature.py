from django.urls import path

from campaigns.engine.joining import Feature
from campaigns.engine.kinds import PUBLIC, Stored, through
from campaigns.models.d20 import Downtime, Respite
from campaigns.respites.views import respite, rest_preview
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    stored=[
        Stored(Respite, PUBLIC, loaded=through("campaign", closed=False), closed_by="closed"),
        Stored(
            Downtime,
            PUBLIC,
            loaded=through("respite__campaign", respite__closed=False),
            piecemeal=True,
        ),
    ],
    modules=["campaigns.respites.panels", "campaigns.respites.respite", "campaigns.respites.rest"],
    pages=[
        path("respite/", respite, name="respite"),
        path("rest-preview/", rest_preview, name="rest_preview"),
    ],
)
