"""A prepared Scene's encounter and loot: shown, started and discarded."""

from dataclasses import dataclass

from campaigns.d20.stage.encounters import open_encounter
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import PreparedScene, Scene
from campaigns.models.d20 import Fight, Loot, PreparedLoot
from characters.equipment.holding import described
from characters.in_play.d20.board import Board
from rules.resolvers.wording import listed


@dataclass(frozen=True)
class Extras:
    # Ids and names.
    encounter: tuple[int, str] | None
    loot: tuple[tuple[int, str], ...]


def encounter_of(state: TableState, prepared: PreparedScene) -> Fight | None:
    return next((fight for fight in state.rows(Fight) if fight.prepared_id == prepared.pk), None)


def _loot_of(state: TableState, prepared: PreparedScene) -> list[PreparedLoot]:
    return [loot for loot in state.rows(PreparedLoot) if loot.prepared_id == prepared.pk]


def name_of(state: TableState, loot: PreparedLoot) -> str:
    return described(state, loot.item).name


def extras_of(state: TableState, prepared: PreparedScene) -> Extras:
    fight = encounter_of(state, prepared)
    loot = tuple((each.pk, name_of(state, each)) for each in _loot_of(state, prepared))
    return Extras((fight.pk, fight.name) if fight else None, loot)


def start_extras(play: Play, prepared: PreparedScene, scene: Scene) -> None:
    if loot := _loot_of(play.state, prepared):
        names = listed(name_of(play.state, each) for each in loot)
        play.log(Line("Loot:", names, kind=LineKind.LOOT))
    for each in loot:
        play.create(Loot(campaign=play.campaign, scene=scene, item=each.item))
        play.archive(each)
    if fight := encounter_of(play.state, prepared):
        open_encounter(play, Board(play.state, fight), scene)


def discard_extras(play: Play, prepared: PreparedScene) -> None:
    """The encounter stays, free for any Scene."""
    for loot in _loot_of(play.state, prepared):
        play.archive(loot.item)
        play.archive(loot)
    if fight := encounter_of(play.state, prepared):
        play.update(fight, prepared=None)
