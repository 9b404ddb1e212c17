"""Every row that an author is offered changes a Battle, compared with the same one without it.

Only outcomes are compared: Harm, Chance, Zones, dice, what is known and what may be done. A line in
the log, or a mark on a sheet, is not enough.
"""

from dataclasses import dataclass, replace
from itertools import product

import pytest

from campaigns.d12.battle.actions import Action, may
from campaigns.d12.zones.board import Board
from campaigns.models import Card
from campaigns.models.d12 import Discovery
from characters.derived.conditions import apply_condition
from characters.derived.d12.kit import take
from rules.checks import check_entry, idle_faults
from rules.checks.d12 import check_part
from rules.models.d12 import D12Condition, D12Skill, NpcAttack, Tactic, Weapon
from rules.resolvers.d12.npcs import NamedAttack, NamedWeakness, Profile
from rules.resolvers.d12.terms import Aim, Reach, Spread
from rules.resolvers.effects import Holder, Lasts, load
from rules.resolvers.effects.verbs.d12 import D12Holder
from rules.signals import announce_change
from rules.typed_json import to_json
from tests.rules.authoring import row, stored
from tests.support.offered import offered, options
from tests.support.quick_play import QuickPlay, differs, outcomes

PREVENT = row("on_use", "prevent_attack", to="targets")
MODELS = {
    D12Holder.WEAPON: Weapon,
    D12Holder.SKILL: D12Skill,
    D12Holder.TACTIC: Tactic,
    D12Holder.CONDITION: D12Condition,
}


@dataclass(frozen=True)
class Setting:
    """All that a Battle with the row and the one without it share."""

    holder: Holder
    aim: Aim = Aim.SELF
    # The Tactic is used off-turn, on a right guess.
    prevents: bool = False
    # The NPCs begin in another Zone, and so does the ally.
    apart: bool = False
    # Everyone begins with the condition that rows remove.
    marked: bool = False


class Battle(QuickPlay):
    """Ines or the Ogre holds the row. Each has an ally, and everyone is hurt."""

    def __init__(self, table, setting, entry, rows):
        super().__init__(table)
        self.setting, self.entry = setting, entry
        self.everyone = [*map(self.member, ("Ines", "Oru", "Ogre", "Hound"))]
        self.ines, self.oru, self.ogre, self.hound = self.everyone
        (self.board,) = Board.all(self.state)
        play, holder = self.play(), setting.holder
        if holder is D12Holder.CONDITION:
            apply_condition(play, self.sheet(self.ines), entry, lasts=Lasts.REMOVED)
        elif entry:
            take(play, self.sheet(self.ines), entry)
        else:
            play.update(self.sheet(self.ogre).stats, profile=ogre(table, holder, rows))
        for member in self.everyone if setting.marked else ():
            apply_condition(play, self.sheet(member), table.content.marked, lasts=Lasts.REMOVED)
        for member in (self.oru, self.ogre, self.hound) if setting.apart else ():
            play.update(self.board.fighter(member), zone=self.board.zones[-1])

    def outcome(self):
        board = self.board
        return (
            [
                (self.sheet(each).harm, board.fighter(each).chance, board.zone_of(each).name)
                for each in self.everyone
            ],
            [may(board, each, Action.MOVE) for each in self.everyone],
            [*board.fighter(self.ogre).exploited, len(self.state.rows(Discovery))],
            [card.kind for card in self.state.rows(Card)],
            list(self.thrown),
        )

    def steps(self):
        for number in (1, 2, 3):
            yield from self._players_turn(first=number == 1)
            yield from self._npcs_turn()
        yield self.do("harm", members=self.everyone, amount=999)

    def _players_turn(self, *, first):
        ines, oru, setting = self.ines, self.oru, self.setting
        for member in (ines, oru):
            yield self.do("roll_chance", member=member)
        if (
            first
            and setting.holder is D12Holder.TACTIC
            and PREVENT not in self.entry.effects["rows"]
        ):
            target = {Aim.ALLY: oru, Aim.ENEMY: self.ogre}.get(setting.aim, "")
            yield self.do("use_tactic", member=ines, tactic=self.entry, target=target)
        exploits = first and setting.holder not in (D12Holder.TACTIC, D12Holder.NPC_ATTACK)
        self.dice.face = 12
        yield self.do("battle_task", member=ines, aim=f"{self.ogre.pk}:{'Knee' * exploits}")
        yield self.do("battle_task", member=oru, aim=f"{self.hound.pk if first else self.ogre.pk}:")
        self.dice.face = 4
        # With her Move spent, only an extra one leaves her another.
        here = self.board.zone_of(ines)
        yield self.do("move", members=ines, zone=self.board.map.neighbours(here)[0])
        self.play().update(self.board.fighter(ines), zone=here)
        for member in (ines, oru):
            yield self.do("attack", member=member)

    def _npcs_turn(self):
        for npc, victim in ((self.ogre, self.ines), (self.hound, self.oru)):
            yield self.do("battle_task", member=npc, aim=f"{victim.pk}:")
            yield self.do("npc_attack", members=npc, attack="Blow", target=victim)
            for card in [each for each in self.state.rows(Card) if each.kind == "wind_up"]:
                self.do("guess_attack", card=card, member=self.ines, tactic=self.entry)
                yield self.do("judge_guess", card=card, member=self.ines, right="on")


def ogre(table, holder=None, rows=()):
    def held_by(kind):
        return load(stored(*rows), kind) if holder is kind else ()

    blow = NamedAttack("Blow", None, Spread.ONE if holder else Spread.EACH, Reach.ANYWHERE)
    blow = replace(blow, rows=held_by(D12Holder.NPC_ATTACK))
    knee = NamedWeakness("Knee", penalty=0, rows=held_by(D12Holder.WEAKNESS))
    return to_json(Profile(4, 99, (blow,), (knee, NamedWeakness("Eye")), table.content.pack.pk))


def script(*how):
    battle = Battle(*how)
    for _ in battle.steps():
        yield battle.outcome()


@pytest.fixture
def arena(table):
    content = table.content
    table.gm.do("start_battle", scene=table.scene, zones="Yard, Tower")
    table.bring_on(content.ogre)
    table.bring_on(content.hound)
    content.marked = content.pack.d12_conditions.create(
        name="Marked", effects=stored(row("always", "presence", amount=-1))
    )
    quick = QuickPlay(table)
    play, (board,) = quick.play(), Board.all(quick.state)
    for member in board.members:
        numbers = {"harm_limit_bonus": 50} if member.is_lead else {"profile": ogre(table)}
        play.update(quick.sheet(member).stats, harm=5, **numbers)
        play.update(board.fighter(member), zone=board.zones[0])
        for known in quick.sheet(member).dossier.tactics:
            play.archive(known)
    quick.do("reveal_weakness", member=quick.member("Ogre"), weakness="Knee")
    return table


def blanks(data, fields, conditions):
    """Each way of filling in the rest of a row that gives it another meaning."""
    choices = {name: [2] for name in fields if name == "amount"}
    if "text" in fields:
        choices["text"] = ["Look"]
    if "way" in fields:
        choices["way"] = options(fields["way"])
    if "condition" in fields:
        choices["condition"] = [str(each.uuid) for each in conditions[data["do"]]]
    assert {*choices, *data} >= {*fields}, "A new field needs a value here."
    return [data | dict(zip(choices, each, strict=True)) for each in product(*choices.values())]


def some_conditions(table):
    """One for each thing that a condition can always do, and one that acts as a turn starts."""
    rows = [
        blanks(data, fields, {})[0]
        for data, fields in offered(D12Holder.CONDITION)
        if data["when"] == "always"
    ]
    rows.append(row("turn_start", "deal_harm", amount=1))
    create = table.content.pack.d12_conditions.create
    made = [create(name=f"With {each['do']}", effects=stored(each)) for each in rows]
    return {"apply_condition": made, "remove_condition": [table.content.marked]}


def settings(holder, data):
    setting = Setting(holder, apart=data["do"] == "move", marked=data["do"] == "remove_condition")
    if holder is not D12Holder.TACTIC:
        return [setting]
    aims = Aim if data.get("to") == "targets" else [Aim.SELF]
    off_turn = [replace(setting, aim=Aim.ENEMY, prevents=True)] if data != PREVENT else []
    return [replace(setting, aim=aim) for aim in aims] + off_turn


def written(table, setting, rows):
    """The unsaved entry that holds these rows, or None for a part of an NPC."""
    if setting.holder not in MODELS:
        return None
    fields = {"effects": stored(*[PREVENT] * setting.prevents, *rows)}
    if setting.holder is D12Holder.TACTIC:
        fields |= {"target": setting.aim, "reach": Reach.ANYWHERE, "cost": 1, "limit": 1}
    entry = MODELS[setting.holder](pack=table.content.pack, **fields)
    entry.name = entry.uuid.hex
    return entry


def is_accepted(table, setting, data, entry):
    """The pages that hold the editor refuse some rows, and say why."""
    if entry:
        return not (check_entry(entry, references=False) or idle_faults(entry))
    npc = table.content.ogre
    model = NpcAttack if setting.holder is D12Holder.NPC_ATTACK else npc.weaknesses.model
    part = model(npc=npc, name="Part", effects=stored(data))
    part.reach = Reach.ANYWHERE
    return not (check_part(part, npc, references=False) or idle_faults(part))


def idle_rows(table, holder, which):
    """`which` slices the ways of playing each combination: its aims, its conditions and so on."""
    conditions, cases = some_conditions(table), []
    for start, fields in offered(holder):
        accepted = [
            (setting, data, entry)
            for data in blanks(start, fields, conditions)
            for setting in settings(holder, data)
            if is_accepted(table, setting, data, entry := written(table, setting, [data]))
        ]
        assert accepted, f"{start} is offered, and always refused."
        cases += accepted[which]
    plain = {setting: written(table, setting, []) for setting, _, _ in cases}
    if holder in MODELS:
        MODELS[holder].objects.bulk_create([*plain.values(), *(entry for _, _, entry in cases)])
    announce_change(table.content.pack)
    without = {each: outcomes(script(table, each, entry, [])) for each, entry in plain.items()}
    for setting, entry in plain.items():
        assert not differs(script(table, setting, entry, []), without[setting])
    names = {str(each.uuid): each.name for found in conditions.values() for each in found}
    return [
        f"{' '.join(names.get(v, str(v)) for v in data.values())}: {setting}"
        for setting, data, entry in cases
        if not differs(script(table, setting, entry, [data]), without[setting])
    ]


@pytest.mark.parametrize("holder", sorted(D12Holder))
def test_every_offered_row_changes_the_battle(arena, holder):
    idle = idle_rows(arena, holder, slice(1))
    assert not idle, "\n".join(idle)


@pytest.mark.slow
@pytest.mark.parametrize("holder", sorted(D12Holder))
def test_so_it_does_with_every_aim_and_condition_and_off_turn(arena, holder):
    idle = idle_rows(arena, holder, slice(1, None))
    assert not idle, "\n".join(idle)
