"""An NPC's named Attack, from the wind-up to where it lands."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from campaigns.d12.battle import knowledge
from campaigns.d12.battle.actions import Action, names, take
from campaigns.d12.battle.effects import carry_out
from campaigns.d12.battle.strikes import splits, strike, total_of
from campaigns.d12.zones.board import Board
from campaigns.engine.facts import Facts
from campaigns.engine.lines import Line
from campaigns.engine.marks import MemberId
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.telling import explained
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12 import moments
from rules.resolvers.d12.npcs import PLAIN_ATTACK, NamedAttack
from rules.resolvers.d12.terms import Spread
from rules.typed_json import Number, id_of


def attacks_of(state: TableState, npc: CastMember) -> tuple[NamedAttack, ...]:
    profile = sheet_of(state, npc).profile
    return (profile.attacks or (PLAIN_ATTACK,)) if profile else ()


def attack_named(state: TableState, npc: CastMember, name: str) -> NamedAttack | None:
    return next((each for each in attacks_of(state, npc) if each.name == name), None)


def owed(board: Board, npc: CastMember) -> NamedAttack | None:
    """The provoked Attack that it must make now. One that would reach nobody has to wait."""
    provoked = (attack_named(board.state, npc, name) for name in board.fighter(npc).provoked)
    return next((each for each in provoked if each and board.enemies(npc, each.reach)), None)


@dataclass(frozen=True)
class Guess:
    member: MemberId
    tactic: Annotated[Number, id_of("rules.tactic")]
    text: str


@dataclass(frozen=True, kw_only=True)
class WindUpFacts(Facts):
    kind = "wind_up"

    attackers: Annotated[list[MemberId], Field(min_length=1)]
    # The Attack's name, which only the GM's face of the card shows.
    attack: str
    target: MemberId | None
    answered: tuple[MemberId, ...] = ()
    # Those that the GM has yet to judge.
    guesses: tuple[Guess, ...] = ()


@dataclass(frozen=True)
class Blow:
    """One Attack, made by one NPC or by several alike. With no target, they spread out."""

    board: Board
    attackers: list[CastMember]
    attack: NamedAttack
    target: CastMember | None

    def facts(self) -> WindUpFacts:
        attackers = [each.pk for each in self.attackers]
        target = self.target.pk if self.target else None
        return WindUpFacts(
            title="Attack", attackers=attackers, attack=self.attack.name, target=target
        )

    @classmethod
    def read(cls, state: TableState, facts: WindUpFacts) -> "Blow | None":
        """None if nobody is left to make it."""
        first = state.find(CastMember, facts.attackers[0])
        board = Board.of(state, first) if first else None
        attack = attack_named(state, first, facts.attack) if first else None
        if not (board and attack):
            return None
        up = (each for each in board.members if not (each.hidden or sheet_of(state, each).down))
        attackers = [each for each in up if each.pk in facts.attackers]
        target = next((each for each in board.members if each.pk == facts.target), None)
        return cls(board, attackers, attack, target) if attackers else None

    def use_up(self, play: Play, npc: CastMember) -> None:
        """Spend the NPC's Attack and reveal it to the Players, even if it was prevented."""
        fighter = self.board.fighter(npc)
        take(play, self.board, npc, Action.ATTACK)
        if self.attack.name in fighter.provoked:
            at = fighter.provoked.index(self.attack.name)
            play.update(fighter, provoked=fighter.provoked[:at] + fighter.provoked[at + 1 :])
        if self.attack is not PLAIN_ATTACK:
            knowledge.discover(play, npc, self.attack)

    def land(self, play: Play) -> None:
        """Once nobody is left in reach, the rest of a group keep their Attacks."""
        for place, npc in enumerate(self.attackers):
            targets = self._targets(npc, place)
            if targets or not place:
                self._land(play, npc, targets)

    def _targets(self, npc: CastMember, place: int) -> list[CastMember]:
        reached = self.board.enemies(npc, self.attack.reach)
        if self.target and (self.target in reached or not place):
            return [self.target]
        if self.attack.target is Spread.EACH or not reached:
            return reached
        return [] if self.target else [reached[place % len(reached)]]

    def _land(self, play: Play, npc: CastMember, targets: list[CastMember]) -> None:
        sheet, attack = sheet_of(play.state, npc), self.attack
        shares = attack.shares(sheet.presence.value, sheet.sources, len(targets))
        play.log(self._told(play.state, npc, targets, shares), about=[npc, *targets])
        self.use_up(play, npc)
        for target, share in zip(targets, shares, strict=True):
            if share:
                strike(play, npc, target, share)
        if sheet.profile:
            carry_out(play, self.board, npc, moments.on_use(sheet.profile.source(attack)), targets)

    def _told(
        self, state: TableState, npc: CastMember, targets: list[CastMember], shares: list[int]
    ) -> Line:
        attack, whom = self.attack, names(targets) if targets else "nobody"
        if attack is PLAIN_ATTACK:
            line = Line(npc.shown_name, f"Attacks {whom}")
        else:
            new = npc == self.attackers[0] and not knowledge.discovery(state, npc, attack)
            on = f" on {whom}" if any(shares) else ""
            description = attack.description if new else ""
            line = Line(npc.shown_name, f"uses {attack.name}{on}", description)
        if attack.harm is not None:
            return line
        total = total_of(state, npc)
        return explained(line, npc, (*total.reasons, splits(total.value, shares)))
