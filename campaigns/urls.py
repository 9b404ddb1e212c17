from django.urls import URLPattern, URLResolver, include, path

from campaigns.boundaries.views import boundaries
from campaigns.builder.views import builder
from campaigns.cast import views as cast
from campaigns.compendium.views import compendium, rules
from campaigns.handouts.views import handout_picture, handouts
from campaigns.live.views import stream
from campaigns.log.views import earlier
from campaigns.prep.views import prep
from campaigns.preview.views import stop_viewing, view_as
from campaigns.runner.views import do
from campaigns.sheets.views import note, portrait, sheet
from campaigns.table.views import menu, screen, table

at_a_table: list[URLPattern | URLResolver] = [
    path("", table, name="table"),
    path("stream/", stream, name="stream"),
    path("screen/", screen, name="screen"),
    path("menu/<slug:name>/", menu, name="menu"),
    path("earlier/", earlier, name="earlier"),
    path("", include("campaigns.history.urls")),
    path("compendium/", compendium, name="compendium"),
    path("rules/", rules, name="rules"),
    path("do/<slug:name>/", do, name="do"),
    path("cast/", cast.cast, name="cast"),
    path("cast/<int:member_id>/", sheet, name="sheet"),
    path("cast/<int:member_id>/builder/", builder, name="builder"),
    path("cast/<int:member_id>/note/", note, name="note"),
    path("cast/<int:member_id>/portrait/", portrait, name="portrait"),
    path("prep/", prep, name="prep"),
    path("journal/", include("campaigns.journal.urls")),
    path("handouts/", handouts, name="handouts"),
    path("handouts/<int:handout_id>/picture/", handout_picture, name="handout_picture"),
    path("lines-and-veils/", boundaries, name="boundaries"),
    path("view-as/", view_as, name="view_as"),
    path("view-as/stop/", stop_viewing, name="stop_viewing"),
    path("", include("campaigns.d20.urls")),
]

urlpatterns = [
    path("", include("campaigns.lobby.urls")),
    path("", include("campaigns.seats.urls")),
    path("tables/<int:table_id>/", include(at_a_table)),
]
