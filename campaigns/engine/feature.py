from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.live.views import stream
from campaigns.engine.stored import KINDS
from campaigns.engine.web.commands import do

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=KINDS,
    modules=[
        "campaigns.engine.cards.dealing",
        "campaigns.engine.cards.groups",
        "campaigns.engine.cards.reminders",
        "campaigns.engine.undo.commands",
    ],
    pages=[
        path("stream/", stream, name="stream"),
        path("do/<slug:name>/", do, name="do"),
    ],
)
