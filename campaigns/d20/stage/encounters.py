"""Encounters: fights prepared in secret, to be started in any Scene."""

from collections.abc import Iterator

from django import forms

from campaigns.d20.stage import mustering, party_names
from campaigns.d20.stage.fights import must_have_no_fight, raise_curtain
from campaigns.d20.stage.lineup import cast_of_encounter, joiners_of
from campaigns.d20.stage.turns import close_fight
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Scene
from campaigns.models.d20 import Fight, Party
from campaigns.scenes.cast.casting import bring_on_prepared
from campaigns.scenes.commands import ENDED
from characters.in_play.d20.board import Board, is_out

STARTED = "That encounter has already been started or discarded."


def encounters(state: TableState, viewer: Viewer) -> Iterator[tuple[Fight, str]]:
    return ((fight, fight.name) for fight in state.rows(Fight) if not fight.scene_id)


class PrepareForm(CommandForm):
    heading = "Prepare an encounter"
    submits = (Submit("Prepare it"),)

    name = forms.CharField(max_length=100, help_text="Only Directors ever see this name.")


def new_encounter(play: Play, name: str) -> Fight:
    board = Board(play.state, play.create(Fight(campaign=play.campaign, name=name)))
    mustering.add_party(play, board, [], party_names.LEADS, for_leads=True)
    return board.fight


@command(PrepareForm, director_only=True)
def prepare_encounter(play: Play, *, name: str) -> None:
    new_encounter(play, name)
    log_prep(play, f"prepares {name}")


class DiscardForm(CommandForm):
    heading = "Discard this encounter"
    submits = (Submit("Discard", style="btn-danger"),)

    fight = RowField(encounters, missing=STARTED)


@command(DiscardForm, director_only=True)
def discard_encounter(play: Play, *, fight: Fight) -> None:
    """Its NPCs stay in the cast, hidden."""
    log_prep(play, f"discards {fight.name}")
    close_fight(play, Board(play.state, fight))


class StartEncounterForm(DiscardForm):
    heading = "Start this encounter"
    submits = (Submit("Start"),)

    scene = RowField(open_scenes, missing=ENDED)


@command(StartEncounterForm, director_only=True)
def start_encounter(play: Play, *, fight: Fight, scene: Scene) -> None:
    must_have_no_fight(play, scene)
    board = Board(play.state, fight)
    if cast := cast_of_encounter(board):
        bring_on_prepared(play, scene, cast)
    else:
        _face_whoever_is_there(play, board, scene)
    open_encounter(play, board, scene)


def _face_whoever_is_there(play: Play, board: Board, scene: Scene) -> None:
    npcs = (each for each in play.state.cast_of(scene) if each.in_play and not each.is_lead)
    for _, group in party_names.natural_parties(m for m in npcs if not is_out(play.state, m)):
        mustering.enlist(play, board, mustering.add_party(play, board, group), group)


def lurk(play: Play, member: CastMember) -> bool:
    boards = (Board(play.state, fight) for fight in play.state.rows(Fight))
    waiting = (board for board in boards if board.prepared and board.has(member))
    showing = [board for board in waiting if not board.party_of(member).lurks]
    for board in showing:
        play.update(_party_of_one(play, board, member), lurks=True)
    return bool(showing)


def _party_of_one(play: Play, board: Board, member: CastMember) -> Party:
    """Only a whole party can stay hidden, so one who shares a party is moved to a new one."""
    party = board.party_of(member)
    others = [each for each in board.members_of(party) if each != member]
    if not (others or party.for_leads):
        return party
    if others and party.unnamed:
        play.update(party, name=party_names.name_for(others))
    own = mustering.add_party(play, board, [member])
    mustering.enlist(play, board, own, [member])
    return own


def open_encounter(play: Play, board: Board, scene: Scene) -> None:
    """Start a prepared encounter. Its NPCs must already be in the Scene, hidden or shown."""
    for joiners in joiners_of(board):
        party = joiners.party or mustering.add_party(play, board, joiners.members)
        mustering.enlist(play, board, party, joiners.members)
    play.update(board.fight, scene=scene, prepared=None)
    for party in board.parties:
        if party.for_leads:
            leads = [each for each in play.state.cast_of(scene) if each in play.state.leads]
            mustering.enlist(play, board, party, leads)
        if not board.is_hidden(party):
            party_names.keep_typed_name(play, board, party)
            party_names.present(play, board, party)
    raise_curtain(play, board, scene)
