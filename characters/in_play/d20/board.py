"""One fight, read from the table's state."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.engine.state import TableState, remembered
from campaigns.models import CastMember, Scene
from campaigns.models.d20 import Combatant, Fight, Party
from characters.derived.health import Health
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.gear import Distance
from rules.resolvers.d20.ground import ACTIONS_A_TURN, Ground
from rules.typed_json import Number, from_json

# A Fight's `gaps`: two clusters, and how far apart they are.
Gaps = list[tuple[Number, Number, Distance]]


@dataclass(frozen=True)
class Board:
    state: TableState
    fight: Fight

    def __hash__(self) -> int:
        return id(self.fight)

    @classmethod
    def all(cls, state: TableState) -> Iterator["Board"]:
        """The fights under way."""
        return (cls(state, fight) for fight in state.rows(Fight) if fight.scene_id)

    @classmethod
    def of(cls, state: TableState, member: CastMember) -> "Board | None":
        """Their fight under way. They may also be waiting in any number of encounters."""
        return next((board for board in cls.all(state) if board.has(member)), None)

    @classmethod
    def in_scene(cls, state: TableState, scene: Scene) -> "Board | None":
        return next((board for board in cls.all(state) if board.fight.scene_id == scene.pk), None)

    @property
    def scene(self) -> Scene | None:
        return next((each for each in self.state.scenes if each.pk == self.fight.scene_id), None)

    @property
    def prepared(self) -> bool:
        return self.fight.scene_id is None

    @property
    @remembered
    def parties(self) -> list[Party]:
        mine = (party for party in self.state.rows(Party) if party.fight_id == self.fight.pk)
        return sorted(mine, key=lambda party: party.position)

    @property
    def current(self) -> Party | None:
        return next((party for party in self.parties if party.pk == self.fight.current_id), None)

    @property
    @remembered
    def combatants(self) -> dict[int, Combatant]:
        """By cast member id."""
        parties = {party.pk for party in self.parties}
        rows = self.state.rows(Combatant)
        return {row.member_id: row for row in rows if row.party_id in parties}

    @property
    @remembered
    def members(self) -> list[CastMember]:
        return self.state.among(CastMember, self.combatants)

    def has(self, member: CastMember) -> bool:
        return member.pk in self.combatants

    @remembered
    def party_of(self, member: CastMember) -> Party:
        party_id = self.combatants[member.pk].party_id
        return next(party for party in self.parties if party.pk == party_id)

    @remembered
    def members_of(self, party: Party) -> list[CastMember]:
        here = self.combatants
        return [member for member in self.members if here[member.pk].party_id == party.pk]

    def is_hidden(self, party: Party) -> bool:
        return all(member.hidden for member in self.members_of(party))

    def acts_unseen(self, party: Party) -> bool:
        """To Players it looks hidden or all Out, so they must not see it take a turn."""
        return all(each.hidden or is_out(self.state, each) for each in self.members_of(party))

    def in_action(self, member: CastMember) -> bool:
        return self.party_of(member).in_action

    @remembered
    def actions_left(self, member: CastMember) -> int:
        if not self.in_action(member) or sheet_of(self.state, member).down:
            return 0
        return max(0, ACTIONS_A_TURN - self.combatants[member.pk].actions_used)

    def allied(self, one: CastMember, other: CastMember) -> bool:
        here = self.combatants
        return other.pk in here and here[one.pk].party_id == here[other.pk].party_id

    @property
    @remembered
    def ground(self) -> Ground:
        clusters = {pk: row.cluster for pk, row in self.combatants.items()}
        return Ground(clusters, {(a, b): far for a, b, far in from_json(Gaps, self.fight.gaps)})


def distance(state: TableState, one: CastMember, other: CastMember) -> Distance | None:
    """None outside Stage Play, where Distance is left to the fiction."""
    board = Board.of(state, one)
    if board is None:
        return None
    # A bystander has no cluster, so like anyone new they are Nearby.
    return board.ground.between(one.pk, other.pk) if board.has(other) else Distance.NEARBY


def within(state: TableState, one: CastMember, other: CastMember, reach: Distance) -> bool:
    return (distance(state, one, other) or Distance.MELEE) <= reach


def allies_of(state: TableState, member: CastMember) -> list[CastMember]:
    """Their party. Outside Stage Play the Leads in a Scene are allies, and an NPC has none."""
    if board := Board.of(state, member):
        friends = board.members_of(board.party_of(member))
    else:
        scene, leads = state.scene_of(member), state.leads if member.is_lead else []
        friends = [lead for lead in leads if state.scene_of(lead) == scene]
    return [friend for friend in friends if friend != member and friend.in_play]


def is_out(state: TableState, member: CastMember) -> bool:
    """Out of the fight for good, unlike the Dropped, who can still be hit."""
    return sheet_of(state, member).health in (Health.OUT, Health.PERISHED)
