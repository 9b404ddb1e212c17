from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.world.editor import views

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    pages=[
        path("journal/preview/", views.preview, name="preview_page"),
        path("journal/unlinked/", views.unlinked, name="unlinked_names"),
        path("journal/add-picture/", views.add_picture, name="add_picture"),
        path("link/card/", views.card, name="link_card"),
    ],
)
