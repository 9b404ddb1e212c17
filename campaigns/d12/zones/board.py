"""One Battle and its map, read from the table's state."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.engine.state import TableState, remembered
from campaigns.models import CastMember, Scene
from campaigns.models.d12 import Battle, Fighter, Side, Zone, ZoneLink
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12.terms import Reach
from rules.resolvers.d12.zones import ZoneMap

OPPOSED: dict[str, Side] = {Side.PLAYERS: Side.NPCS, Side.NPCS: Side.PLAYERS}


@dataclass(frozen=True)
class Board:
    state: TableState
    battle: Battle

    @classmethod
    def all(cls, state: TableState) -> Iterator["Board"]:
        """Prepared maps too."""
        return (cls(state, battle) for battle in state.rows(Battle))

    @classmethod
    def in_scene(cls, state: TableState, scene: Scene | None) -> "Board | None":
        boards = (each for each in cls.all(state) if scene and each.battle.scene_id == scene.pk)
        return next(boards, None)

    @classmethod
    def of(cls, state: TableState, member: CastMember) -> "Board | None":
        """Their Battle under way. They may also be waiting on any number of prepared maps."""
        under_way = (board for board in cls.all(state) if not board.prepared)
        return next((board for board in under_way if member.pk in board.fighters), None)

    @classmethod
    def around(cls, state: TableState, zone: Zone) -> "Board":
        return next(board for board in cls.all(state) if board.battle.pk == zone.battle_id)

    @property
    def prepared(self) -> bool:
        return self.battle.scene_id is None

    @property
    def scene(self) -> Scene | None:
        return next((each for each in self.state.scenes if each.pk == self.battle.scene_id), None)

    @property
    @remembered
    def zones(self) -> list[Zone]:
        return [zone for zone in self.state.rows(Zone) if zone.battle_id == self.battle.pk]

    @property
    def entrance(self) -> Zone:
        return max(self.zones, key=lambda zone: zone.entrance)

    @property
    def far_end(self) -> Zone:
        """Where NPCs arrive."""
        return next((zone for zone in self.zones[::-1] if zone != self.entrance), self.entrance)

    @property
    def links(self) -> list[ZoneLink]:
        zones = {zone.pk for zone in self.zones}
        return [link for link in self.state.rows(ZoneLink) if link.one_id in zones]

    @property
    @remembered
    def map(self) -> ZoneMap[Zone]:
        zones = {zone.pk: zone for zone in self.zones}
        links = ((zones[link.one_id], zones[link.other_id]) for link in self.links)
        return ZoneMap(list(zones.values()), links)

    @property
    @remembered
    def fighters(self) -> dict[int, Fighter]:
        """By cast member id."""
        zones = {zone.pk for zone in self.zones}
        return {row.member_id: row for row in self.state.rows(Fighter) if row.zone_id in zones}

    @property
    @remembered
    def members(self) -> list[CastMember]:
        return self.state.among(CastMember, self.fighters)

    def fighter(self, member: CastMember) -> Fighter:
        return self.fighters[member.pk]

    def zone_of(self, member: CastMember) -> Zone:
        zone_id = self.fighter(member).zone_id
        return next(zone for zone in self.zones if zone.pk == zone_id)

    def members_in(self, zone: Zone) -> list[CastMember]:
        here = self.fighters
        return [member for member in self.members if here[member.pk].zone_id == zone.pk]

    def on_side(self, side: str | None) -> list[CastMember]:
        here = self.fighters
        return [member for member in self.members if here[member.pk].side == side]

    @remembered
    def standing(self, side: str | None) -> list[CastMember]:
        """Those who are not Out. The hidden are left out, so that no rule gives them away."""
        seen = (member for member in self.on_side(side) if not member.hidden)
        return [member for member in seen if not sheet_of(self.state, member).down]

    def enemies(self, member: CastMember, reach: Reach = Reach.ZONE) -> list[CastMember]:
        """By default, those that they are engaged with."""
        return self._within(member, reach, self.standing(OPPOSED.get(self.fighter(member).side)))

    def allies(self, member: CastMember, reach: Reach = Reach.ZONE) -> list[CastMember]:
        """The Out too, since healing brings them back."""
        side = self.on_side(self.fighter(member).side)
        return self._within(member, reach, [m for m in side if m != member and not m.hidden])

    def _within(
        self, member: CastMember, reach: Reach, others: list[CastMember]
    ) -> list[CastMember]:
        zones, here = self.map.within(self.zone_of(member), reach), self.fighters
        near = {zone.pk for zone in zones}
        return [other for other in others if here[other.pk].zone_id in near]
