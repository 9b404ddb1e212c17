"""Battles that are prepared in secret, to start in any Scene or with a prepared one."""

from django import forms

from campaigns.d12.battle.starting import MapForm, begin, must_have_no_fight, prepared_maps
from campaigns.d12.zones import making
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.making import Shape
from campaigns.engine.rulesets import Entrance
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import Chips, RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import CastMember, PreparedScene, Scene
from campaigns.models.d12 import Battle, Side
from campaigns.scenes.cast.casting import bring_on_prepared
from campaigns.scenes.commands import ENDED
from campaigns.scenes.prep.scenes import PreparedForm, cast_of_fight, roles_in

STARTED = "That Battle has already been started or discarded."


class PrepareForm(MapForm):
    heading = "Prepare a Battle"
    submits = (Submit("Prepare it"),)
    field_order = ["name"]

    name = forms.CharField(max_length=100, help_text="Only GMs ever see this name.")


@command(PrepareForm, director_only=True)
def prepare_battle(play: Play, *, name: str, zones: list[str], shape: Shape | None) -> None:
    making.draw_map(play, zones, shape, name=name)
    log_prep(play, f"prepares {name}")


class DiscardForm(CommandForm):
    heading = "Discard this prepared Battle"
    lede = "Its NPCs stay in the cast, hidden."
    submits = (Submit("Discard", style="btn-danger"),)

    battle = RowField(prepared_maps, missing=STARTED)


@command(DiscardForm, director_only=True)
def discard_battle(play: Play, *, battle: Battle) -> None:
    log_prep(play, f"discards {battle.name}")
    making.erase_map(play, Board(play.state, battle))


class StartPreparedForm(DiscardForm):
    heading = "Start this Battle"
    lede = ""
    submits = (Submit("Start"),)

    scene = RowField(open_scenes, missing=ENDED)


@command(StartPreparedForm, director_only=True)
def start_prepared_battle(play: Play, *, battle: Battle, scene: Scene) -> None:
    must_have_no_fight(play, scene)
    board = Board(play.state, battle)
    bring_on_prepared(play, scene, cast_of_fight(play.state, battle.prepared_id, placed_on(board)))
    open_battle(play, board, scene)


def placed_on(board: Board) -> dict[CastMember, Entrance]:
    return {member: Entrance(board.fighter(member).lurks) for member in board.members}


def lurk(play: Play, member: CastMember) -> bool:
    places = (board.fighters.get(member.pk) for board in Board.all(play.state) if board.prepared)
    showing = [fighter for fighter in places if fighter and not fighter.lurks]
    for fighter in showing:
        play.update(fighter, lurks=True)
    return bool(showing)


def open_battle(play: Play, board: Board, scene: Scene) -> None:
    """Start a prepared Battle. Its NPCs must already be in the Scene, hidden or shown."""
    present = play.state.cast_of(scene)
    for member, role in roles_in(play.state, board.battle.prepared_id).items():
        if member in present and member.pk not in board.fighters:
            side = Side.NEITHER if role.looks_on else Side.NPCS
            making.put(play, member, board.far_end, side=side.value)
    play.update(board.battle, scene_id=scene.pk, prepared_id=None)
    begin(play, board, scene)


def battle_of(state: TableState, prepared: PreparedScene) -> Battle | None:
    return next((each for each in state.rows(Battle) if each.prepared_id == prepared.pk), None)


def detach(play: Play, prepared: PreparedScene) -> None:
    """Its Battle stays, free for any Scene."""
    if battle := battle_of(play.state, prepared):
        play.update(battle, prepared_id=None)


class SetBattleForm(PreparedForm):
    heading = "This Scene's Battle"
    lede = (
        "The Scene then opens in Battle, with its NPCs on the map. "
        "To talk first, choose None and start it at the table."
    )

    battle = RowField(prepared_maps, label="Battle", blank="None", missing=STARTED, widget=Chips)

    def prepare(self) -> None:
        battle = battle_of(self.state, self.row("prepared"))
        self.initial["battle"] = battle.pk if battle else ""
        self.fields["battle"].help_text = "Make one with Prepare a Battle, lower on this page."


@command(SetBattleForm, director_only=True)
def set_battle(play: Play, *, prepared: PreparedScene, battle: Battle | None) -> None:
    detach(play, prepared)
    if battle:
        play.update(battle, prepared_id=prepared.pk)
    log_prep(play, f"prepares {battle.name if battle else 'no Battle'} for {prepared.title}")
