from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.story.views import earlier, line_tools

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    modules=["campaigns.story.commands", "campaigns.story.dice", "campaigns.story.talk.saying"],
    pages=[path("earlier/", earlier, name="earlier"), path("line/", line_tools, name="line_tools")],
)
