from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import PUBLIC, Secret, Stored
from campaigns.history import downloads, views
from campaigns.history.game_sessions.views import home
from campaigns.history.statistics.views import dice_statistics
from campaigns.models import GameSession, Meeting

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[Stored(GameSession, Secret()), Stored(Meeting, PUBLIC)],
    modules=[
        "campaigns.history.game_sessions.commands",
        "campaigns.history.game_sessions.meetings",
        "campaigns.history.game_sessions.next_game",
        "campaigns.history.game_sessions.recaps",
        "campaigns.history.game_sessions.requoting",
        "campaigns.history.game_sessions.sittings",
        "campaigns.history.game_sessions.views",
    ],
    pages=[
        path("home/", home, name="campaign_home"),
        path("history/", views.history, name="history"),
        path("history/<int:sequence>/", views.moment, name="moment"),
        path("history/folded/", views.folded, name="folded"),
        path("history/sessions/", views.game_sessions, name="game_sessions"),
        path("history/sessions/<int:number>/", views.game_session, name="game_session"),
        path("history/dice/", dice_statistics, name="dice_statistics"),
        path("history/chronicle/", downloads.chronicle, name="chronicle"),
        path("history/chronicle/print/", downloads.chronicle_page, name="chronicle_page"),
        path("history/chronicle.md", downloads.chronicle_markdown, name="chronicle_markdown"),
        path("cast/<int:member_id>/story/", views.character_story, name="character_story"),
    ],
)
