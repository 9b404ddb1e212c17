from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.roll_tables.views import rolled

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    modules=["campaigns.roll_tables.commands", "campaigns.roll_tables.desk"],
    pages=[path("rolled/", rolled, name="rolled")],
)
