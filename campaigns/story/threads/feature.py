from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import Secret, Stored, through
from campaigns.models import Thread, ThreadMoment
from campaigns.story.threads import views

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[
        Stored(
            Thread,
            Secret(shown=lambda row: not row.secret, veils=["secret"], open_to_directors=True),
            loaded=through("campaign", settled=False),
        ),
        Stored(ThreadMoment, Secret(open_to_directors=True)),
    ],
    modules=[
        "campaigns.story.threads.changing",
        "campaigns.story.threads.keeping",
        "campaigns.story.threads.linking",
        "campaigns.story.threads.projection",
        "campaigns.story.threads.sides",
    ],
    pages=[
        path("threads/", views.threads, name="threads"),
        path("threads/<int:thread_id>/", views.thread, name="thread"),
    ],
)
