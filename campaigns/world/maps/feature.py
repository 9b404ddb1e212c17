from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.world.maps import views
from campaigns.world.maps.stored import KINDS

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=KINDS,
    modules=[
        "campaigns.world.maps.commands",
        "campaigns.world.maps.panels",
        "campaigns.world.maps.pins",
    ],
    pages=[
        path("maps/", views.maps, name="maps"),
        path("maps/<int:map_id>/", views.whole_map, name="map"),
        path("maps/<int:map_id>/picture/<str:name>/", views.map_picture, name="map_picture"),
        path("maps/<int:map_id>/point/", views.point_at_map, name="point_at_map"),
    ],
)
