"""The GM sets who stands where, on a map prepared or in play. It costs nobody their Move."""

from typing import Any

from django import forms

from campaigns.d12.zones import making
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.making import note
from campaigns.engine.lines import Line
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import Chips, RowField, RowsField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d12 import Battle, Side, Zone
from campaigns.scenes.cast import sight
from campaigns.scenes.cast.casting import bring_on, take_off
from campaigns.scenes.cast.forms import count_field
from campaigns.scenes.cast.joining import add_npcs
from campaigns.scenes.prep.scenes import fight_meant, roles_in, stand_aside
from rules.models.d12 import Npc
from rules.resolvers.wording import listed


class PlaceForm(CommandForm):
    lede = "It costs them nothing, and needs no link."
    submits = (Submit("Put them here"),)

    zone = making.zone_field()
    members = RowsField(choices.everyone, label="Who", missing=choices.NOT_IN_CAST)

    def prepare(self) -> None:
        self.heading = f"Put someone in {self.row('zone').name}"

    def draw(self) -> None:
        board = Board.around(self.state, self.row("zone"))
        here = board.members_in(self.row("zone"))
        free = (m for m in self.state.members if not (board.prepared and m.is_lead))
        self.narrow("members", (member for member in free if member not in here))


@command(PlaceForm, director_only=True)
def place(play: Play, *, zone: Zone, members: list[CastMember]) -> None:
    """Those who were not in the Scene come into it."""
    board = Board.around(play.state, zone)
    if scene := board.scene:
        bring_on(play, scene, [each for each in members if play.state.scene_of(each) != scene])
    elif leads := [each.character.name for each in members if each.is_lead]:
        raise Refusal(f"A prepared map holds only NPCs, not {listed(leads)}.")
    put_in(play, board, members, zone)


def put_in(play: Play, board: Board, members: list[CastMember], zone: Zone) -> None:
    for member in members:
        making.put(play, member, zone)
        note(play, board, Line(member.shown_name, f"is now in {zone.name}", minor=True), member)


class MusterForm(CommandForm):
    submits = (Submit("Add"),)
    short_fields = ("template", "count", "name", "presence")
    takes_focus = False

    zone = making.zone_field()
    template = RowField(
        choices.offered(Npc),
        label="From the Packs",
        blank="Made up now",
        widget=forms.Select,
        missing=choices.NOT_OFFERED,
    )
    count = count_field()
    name = forms.CharField(max_length=60, required=False)
    presence = forms.IntegerField(label="Presence", min_value=0, max_value=99, required=False)
    hidden = TickField(label="Hidden until you show them")

    def prepare(self) -> None:
        self.heading = f"Add NPCs to {self.row('zone').name}"

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["template"] or self.cleaned_data["name"]):
            self.add_error("name", "Give a name, or choose from the Packs.")


@command(MusterForm, director_only=True)
def muster(play: Play, *, zone: Zone, hidden: bool, **npc: Any) -> None:
    """On a prepared map everyone is hidden, and `hidden` is whether they stay so."""
    board = Board.around(play.state, zone)
    play.scene = board.scene
    company = [*board.members, *roles_in(play.state, board.battle.prepared_id)]
    arrivals = add_npcs(
        play,
        scene=board.scene,
        hidden=hidden or board.prepared,
        company=company if board.prepared else None,
        **npc,
    )
    for member in arrivals:
        making.put(play, member, zone, lurks=hidden and board.prepared)


class OnMapForm(CommandForm):
    member = RowField(choices.anyone, missing=choices.NOT_IN_CAST)
    battle = RowField(making.battles, missing=making.OVER, required=False)


def _board_of(state: TableState, member: CastMember, battle: Battle | None = None) -> Board:
    boards = [Board(state, battle)] if battle else Board.all(state)
    return fight_meant(member, {b: b.prepared for b in boards if member.pk in b.fighters})


class PutForm(OnMapForm):
    lede = PlaceForm.lede
    submits_label = "Where?"

    zone = making.zone_field()

    def prepare(self) -> None:
        member = self.row("member")
        board = _board_of(self.state, member, *self.chosen("battle"))
        self.heading = f"Put {member.character.name} in any Zone"
        others = [zone for zone in board.zones if zone != board.zone_of(member)]
        self.narrow("zone", others)
        self.submits = tuple(Submit(zone.name, "zone", str(zone.pk), style="") for zone in others)


@command(PutForm, director_only=True)
def put_anywhere(play: Play, *, member: CastMember, battle: Battle | None, zone: Zone) -> None:
    put_in(play, _board_of(play.state, member, battle), [member], zone)


class SideForm(OnMapForm):
    heading = "Whose side are they on?"
    lede = "Bystanders take no turn, and are nobody's enemy."
    submits_label = "Side"
    submits = tuple(Submit(label, "side", side, style="") for side, label in Side.choices)

    side = forms.ChoiceField(choices=Side.choices, widget=Chips)


@command(SideForm, director_only=True)
def change_side(play: Play, *, member: CastMember, battle: Battle | None, side: str) -> None:
    board = _board_of(play.state, member, battle)
    play.update(board.fighter(member), side=side)
    what = "stands aside" if side == Side.NEITHER else f"sides with the {Side(side).label}"
    note(play, board, Line(member.shown_name, what), member)


class HideForm(OnMapForm):
    heading = "Hide or show"

    hidden = TickField(label="Hidden from the Players")


@command(HideForm, director_only=True)
def hide_on_map(play: Play, *, member: CastMember, battle: Battle | None, hidden: bool) -> None:
    board = _board_of(play.state, member, battle)
    if member.is_lead:
        raise Refusal("A Player's Character cannot be hidden.")
    if board.prepared:
        play.update(board.fighter(member), lurks=hidden)
        what = "will stay hidden" if hidden else "will be in plain sight"
        note(play, board, Line(member.shown_name, what, minor=True, chore=True), member)
    elif hidden:
        note(play, board, Line(member.shown_name, "is lost from sight"), member)
        sight.hide(play, [member])
    else:
        show(play, board, member)


def show(play: Play, board: Board, member: CastMember) -> None:
    sight.show(play, [member])
    note(play, board, Line(member.shown_name, f"appears in {board.zone_of(member).name}"), member)


class LeaveForm(OnMapForm):
    heading = "Take them off the map"
    lede = "They leave the Scene, and stay in the cast."
    submits = (Submit("Take them off"),)


@command(LeaveForm, director_only=True)
def leave_map(play: Play, *, member: CastMember, battle: Battle | None) -> None:
    board = _board_of(play.state, member, battle)
    note(play, board, Line(member.shown_name, "leaves the Battle"), member)
    play.archive(board.fighter(member))
    stand_aside(play, board.battle.prepared_id, member)
    if scene := board.scene:
        take_off(play, scene, [member])
