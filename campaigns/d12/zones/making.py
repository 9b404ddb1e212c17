"""Making a map, and putting characters on it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from django import forms

from campaigns.d12.zones.board import Board
from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d12 import Battle, Fighter, Side, Zone, ZoneLink
from rules.resolvers.terms import Term
from rules.text import fold

MOST_ZONES = 12
LONGEST_NAME = 60
OVER = "That Battle is over."


class Shape(Term):
    LINE = "line", "A line"
    RING = "ring", "A ring"
    HUB = "hub", "Each to the first"
    OPEN = "open", "Each to every other"

    def links(self, zones: Sequence[Zone]) -> Iterable[tuple[Zone, Zone]]:
        if self is Shape.OPEN:
            return combinations(zones, 2)
        if self is Shape.HUB:
            return ((zones[0], zone) for zone in zones[1:])
        closed = self is Shape.RING and len(zones) > 2
        return pairwise([*zones, zones[0]] if closed else zones)


def battles(state: TableState, viewer: Viewer) -> Iterator[tuple[Battle, str]]:
    seen = (board for board in Board.all(state) if viewer.is_director or not board.prepared)
    return ((board.battle, board.battle.name) for board in seen)


def zones(state: TableState, viewer: Viewer) -> Iterator[tuple[Zone, str]]:
    for battle, _ in battles(state, viewer):
        yield from ((zone, zone.name) for zone in Board(state, battle).zones)


def zone_field() -> RowField:
    return RowField(zones, missing="That Zone is no longer on the map.")


class ZoneNamesField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"placeholder": "Yard, Bridge, Tower", "autocomplete": "off"}
        help_text = f"Up to {MOST_ZONES} names, with commas between."
        super().__init__(widget=forms.TextInput(attrs), help_text=help_text, **options)
        self.error_messages["required"] = "Name at least one Zone."

    def clean(self, value: Any) -> list[str]:
        pieces = re.split(r"[,\n，、،]", super().clean(value))
        names = [" ".join(piece.split()) for piece in pieces if piece.strip()]
        if not names:
            raise forms.ValidationError(self.error_messages["required"])
        check_names(names)
        return names


def check_names(names: list[str]) -> None:
    """`names` are those of all the Zones on one map."""
    if len(names) > MOST_ZONES:
        raise forms.ValidationError(f"A map holds {MOST_ZONES} Zones, and this makes {len(names)}.")
    for place, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise forms.ValidationError(f"“{name[:20]}…” is over {LONGEST_NAME} characters.")
        if fold(name) in map(fold, names[:place]):
            raise forms.ValidationError(f"Two Zones would be called {name}.")


def draw_map(play: Play, names: list[str], shape: Shape | None = None, **battle: Any) -> Board:
    made = play.create(Battle(campaign=play.campaign, **battle))
    drawn = [play.create(Zone(battle=made, name=name)) for name in names]
    for one, other in (shape or Shape.LINE).links(drawn):
        play.create(ZoneLink(one=one, other=other))
    return Board(play.state, made)


def relink(play: Play, board: Board, zone: Zone, neighbours: list[Zone]) -> None:
    wanted, had = {each.pk for each in neighbours}, board.map.neighbours(zone)
    for link in board.links:
        ends = {link.one_id, link.other_id}
        if zone.pk in ends and not ends & wanted:
            play.archive(link)
    for other in neighbours:
        if other not in had:
            play.create(ZoneLink(one=zone, other=other))


def put(play: Play, member: CastMember, zone: Zone, **fighter: Any) -> None:
    board = Board.around(play.state, zone)
    if member.pk in board.fighters:
        play.update(board.fighter(member), zone_id=zone.pk)
        return
    side = Side.PLAYERS if member.is_lead else Side.NPCS
    play.create(Fighter(zone=zone, member=member, **{"side": side.value, **fighter}))


def erase_map(play: Play, board: Board) -> None:
    for row in (*board.fighters.values(), *board.links, *board.zones, board.battle):
        play.archive(row)


def note(play: Play, board: Board, line: Line, *about: CastMember) -> None:
    """What happens on a prepared map is the GM's secret."""
    play.scene = board.scene
    play.log(line, about=about, secret=board.prepared)
