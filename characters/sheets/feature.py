from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from characters.sheets.views import note, portrait, sheet

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    modules=[
        "characters.sheets.conditions",
        "characters.sheets.afflictions",
        "characters.sheets.panels",
        "characters.sheets.portraits",
    ],
    pages=[
        path("cast/<int:member_id>/", sheet, name="sheet"),
        path("cast/<int:member_id>/note/", note, name="note"),
        path("cast/<int:member_id>/portrait/", portrait, name="portrait"),
    ],
)
