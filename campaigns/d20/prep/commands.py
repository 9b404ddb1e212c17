from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.d20.cast.forms import AddNpcForm
from campaigns.d20.prep.extras import encounter_of, name_of
from campaigns.d20.stage.encounters import STARTED, encounters, new_encounter
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import Chips, RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import PreparedScene
from campaigns.models.d20 import Fight, PreparedLoot
from campaigns.scenes.prep.npcs import PrepareNpcBase, cast_new
from campaigns.scenes.prep.scenes import PreparedForm
from characters.equipment.catalogue import NewItemsForm
from characters.equipment.handing_out import bring_in
from characters.models.d20 import Item


class PrepareNpcForm(PrepareNpcBase, AddNpcForm):
    pass


@command(PrepareNpcForm, director_only=True)
def prepare_npc(play: Play, **npc: Any) -> None:
    cast_new(play, **npc)


class PrepareLootForm(NewItemsForm, PreparedForm):
    heading = "Loot for this Scene"
    lede = (
        "Everyone sees it once the Scene starts. Loot to be won from a foe is better in its hands."
    )
    submits = (Submit("Add it"),)


@command(PrepareLootForm, director_only=True)
def prepare_loot(play: Play, *, prepared: PreparedScene, items: list[Item]) -> None:
    log_prep(play, f"prepares {bring_in(play, items, None)} for {prepared.title}")
    for item in items:
        play.create(PreparedLoot(prepared=prepared, item=item))


def _loot(state: TableState, viewer: Viewer) -> Iterator[tuple[PreparedLoot, str]]:
    return ((loot, "") for loot in state.rows(PreparedLoot))


class UnprepareLootForm(CommandForm):
    heading = "Remove this loot"

    loot = RowField(_loot)


@command(UnprepareLootForm, director_only=True)
def unprepare_loot(play: Play, *, loot: PreparedLoot) -> None:
    log_prep(play, f"discards {name_of(play.state, loot)}")
    play.archive(loot.item)
    play.archive(loot)


class SetEncounterForm(PreparedForm):
    heading = "This Scene's encounter"
    lede = (
        "Stage Play then begins with the Scene, and the Scene's NPCs are in it. "
        "To talk first, leave the encounter out of it."
    )

    fight = RowField(encounters, label="Encounter", blank="None", missing=STARTED, widget=Chips)
    name = forms.CharField(label="Or name a new one", max_length=100, required=False)

    def prepare(self) -> None:
        fight = encounter_of(self.state, self.row("prepared"))
        self.initial["fight"] = fight.pk if fight else ""

    def clean(self) -> None:
        """The present encounter is chosen already, so a new name beside it is no conflict."""
        if self.cleaned_data.get("fight") != encounter_of(self.state, self.row("prepared")):
            self.not_both("fight", "name", "Clear this name, or choose “None” above.")


@command(SetEncounterForm, director_only=True)
def set_encounter(play: Play, *, prepared: PreparedScene, fight: Fight | None, name: str) -> None:
    fight = new_encounter(play, name) if name else fight
    if before := encounter_of(play.state, prepared):
        play.update(before, prepared=None)
    if fight:
        play.update(fight, prepared=prepared)
    log_prep(play, f"prepares {fight.name if fight else 'no encounter'} for {prepared.title}")
