from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.world.search import views

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    modules=["campaigns.world.search.commands"],
    pages=[
        path("search/", views.search, name="search"),
        path("search/quick/", views.quick, name="quick_search"),
    ],
)
