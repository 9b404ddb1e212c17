from django.urls import path

from campaigns.engine.joining import Feature
from characters.unlocks.views import methods
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    modules=[
        "characters.unlocks.awards",
        "characters.unlocks.panels",
        "characters.unlocks.unlocking",
    ],
    pages=[path("cast/<int:member_id>/methods/", methods, name="methods")],
)
