from typing import Annotated

from django.urls import path
from pydantic import StrictBool

from campaigns.engine.joining import Feature
from campaigns.engine.kinds import PUBLIC, Secret, Stored, of_characters, of_table
from campaigns.engine.marks import AS_KEY, ByMember
from campaigns.engine.undo import counts
from campaigns.models.d20 import Award
from characters.models.d20 import Unlock
from characters.unlocks.views import methods
from rules.rulesets import RulesetKey
from rules.typed_json import SeatId

FEATURE = Feature(
    rulesets=[RulesetKey.D20],
    stored=[
        Stored(Unlock, Secret(), loaded=of_characters, carried={"since": counts.latest}),
        Stored(
            Award,
            PUBLIC,
            loaded=of_table,
            on_every_sheet=True,
            holds={
                "leads": ByMember[StrictBool],
                "seats": dict[Annotated[SeatId, AS_KEY], StrictBool],
            },
        ),
    ],
    modules=[
        "characters.unlocks.awards",
        "characters.unlocks.panels",
        "characters.unlocks.unlocking",
    ],
    pages=[path("cast/<int:member_id>/methods/", methods, name="methods")],
)
