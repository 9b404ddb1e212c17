from django.urls import path

from campaigns.engine.joining import EVERY_RULESET, Feature
from campaigns.engine.kinds import Secret, Stored, of_characters, of_table, through
from campaigns.engine.marks import Picture, SeatId
from campaigns.engine.undo import counts
from campaigns.models import Handout, Persona, PreparedRole, PreparedScene
from campaigns.scenes.backdrops.views import backdrop_picture, backdrop_preview
from campaigns.scenes.desk.stored import DESK_ITEMS
from campaigns.scenes.handouts.views import handout_picture, handouts
from campaigns.scenes.places.views import suggest_places
from campaigns.scenes.prep.views import prep

FEATURE = Feature(
    rulesets=EVERY_RULESET,
    stored=[
        # Starting one archives it.
        Stored(
            PreparedScene,
            Secret(veils=["archived"]),
            loaded=of_table,
            piecemeal=True,
            carried={"position": counts.latest},
            searched=["description"],
            holds={"picture": Picture},
        ),
        Stored(PreparedRole, Secret(), loaded=through("prepared__campaign")),
        Stored(
            Persona,
            Secret(),
            loaded=of_characters,
            piecemeal=True,
            searched=["role", "want", "voice", "hidden_truth"],
        ),
        Stored(
            Handout,
            Secret(
                shown=lambda row: row.revealed,
                shown_to=lambda row: row.revealed_to,
                veils=["revealed", "revealed_to"],
            ),
            loaded=of_table,
            piecemeal=True,
            carried={"showing": counts.latest, "showing_to": counts.listed},
            searched=["text", "alt"],
            names_shown=lambda state: (row.title for row in state.rows(Handout) if row.is_out),
            holds={"picture": Picture, "revealed_to": list[SeatId], "showing_to": list[SeatId]},
        ),
        DESK_ITEMS,
    ],
    modules=[
        "campaigns.scenes.backdrops.commands",
        "campaigns.scenes.cast.casting",
        "campaigns.scenes.cast.commands",
        "campaigns.scenes.commands",
        "campaigns.scenes.desk.arranging",
        "campaigns.scenes.desk.clues",
        "campaigns.scenes.desk.handouts",
        "campaigns.scenes.desk.panels",
        "campaigns.scenes.desk.rolls",
        "campaigns.scenes.desk.words",
        "campaigns.scenes.handouts.commands",
        "campaigns.scenes.handouts.projection",
        "campaigns.scenes.personas.panels",
        "campaigns.scenes.prep.describing",
        "campaigns.scenes.prep.order",
        "campaigns.scenes.prep.panels",
        "campaigns.scenes.prep.scenes",
        "campaigns.scenes.prep.up_next",
    ],
    pages=[
        path("backdrops/preview/", backdrop_preview, name="backdrop_preview"),
        path("backdrops/<str:name>/", backdrop_picture, name="backdrop_picture"),
        path("places/", suggest_places, name="suggest_places"),
        path("prep/", prep, name="prep"),
        path("handouts/", handouts, name="handouts"),
        path("handouts/<int:handout_id>/picture/", handout_picture, name="handout_picture"),
    ],
)
