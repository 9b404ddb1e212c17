from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from characters.builder.views import builder

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    modules=["characters.builder.commands", "characters.builder.welcome"],
    pages=[path("cast/<int:member_id>/builder/", builder, name="builder")],
)
