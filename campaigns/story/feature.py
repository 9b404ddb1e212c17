from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.story.talk.views import last_line, talk_names
from campaigns.story.views import earlier, line_tools

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    modules=[
        "campaigns.story.commands",
        "campaigns.story.tray",
        "campaigns.story.talk.changing",
        "campaigns.story.talk.panels",
        "campaigns.story.talk.saying",
    ],
    pages=[
        path("earlier/", earlier, name="earlier"),
        path("line/", line_tools, name="line_tools"),
        path("talk/last/", last_line, name="last_line"),
        path("talk/names/", talk_names, name="talk_names"),
    ],
)
