from django.urls import path

from campaigns.engine.joining import Feature
from campaigns.engine.kinds import Stored, of_characters, of_table
from campaigns.models.d20 import Award
from characters.models.d20 import Unlock
from characters.unlocks.views import methods
from rules.rulesets import RulesetKey

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    stored=[Stored(Unlock, loaded=of_characters), Stored(Award, loaded=of_table)],
    modules=[
        "characters.unlocks.awards",
        "characters.unlocks.panels",
        "characters.unlocks.unlocking",
    ],
    pages=[path("cast/<int:member_id>/methods/", methods, name="methods")],
)
