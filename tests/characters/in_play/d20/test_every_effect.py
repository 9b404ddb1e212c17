"""The rows that an author is offered change play, compared with the same play without them.

Only outcomes are compared: Stats, Distances, Equipment, dice and what the Director is asked. A line
in the log, or a mark on a sheet, is not enough. There are too many rows to play them all, so each
test plays enough to meet every pairing that it names.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import pytest

from campaigns.d20.rolls.ticks import CardBoxes
from campaigns.engine.runner.refusals import AgainstTheRules
from campaigns.models import Card, PackChoice, Scene
from campaigns.models.d20 import Complication
from characters.derived.conditions import apply_condition
from characters.in_play.d20.board import Board
from characters.models.d20 import Baggage, Item, Tweak, Unlock
from rules.checks import check_entry, idle_faults
from rules.models import Pack
from rules.models.d20 import Condition, Equipment, Skill, Species
from rules.resolvers.d20.gear import Distance
from rules.resolvers.effects import Holder, Lasts, When
from rules.resolvers.effects.terms import PASSIVE, RECOVERY, USES
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.support.offered import covering, offered, options
from tests.support.quick_play import QuickPlay, differs, outcomes

MARKED, WEAKENED, GRANTED = (f"00000000-0000-0000-0000-00000000000{n}" for n in (1, 2, 3))
HP, HIT, MISS = 40, 12, 2
VALUES = {
    "text": "Look",
    "skill": GRANTED,
    "talent": "muscle",
    "within": "nearby",
    "way": "retreat",
    "if_talent": "muscle",
    "if_this_item": True,
    "if_applies": "it rains",
    "if_die_at_least": 2,
    "if_die_at_most": HIT,
    "extra": 1,
}
FOES = ("targets", "attacker", "enemies")
ON_A_ROLL = USES - {When.ON_USE}
# Not a part of the row: the kind of roll that its Skill or item makes.
OWN_ROLL = "own roll"


@dataclass(frozen=True)
class Case:
    holder: Holder
    when: str
    do: str
    to: str
    lasts: str
    # One more part and its value: an "Only if", or another of the verb's own choices.
    more: tuple = ()


@cache
def every_case():
    """Each trigger, verb, target and duration. The further parts take turns among them."""
    alike = defaultdict(list)
    for holder in sorted(D20Holder):
        for data, fields in offered(holder):
            alike[holder, data["when"], data["do"]].append((data, fields))
    cases = {}
    for start, found in alike.items():
        further = [*further_parts(start[1], found[0][1])]
        turns = [(found[(len(cases) + n) % len(found)], more) for n, more in enumerate(further)]
        for (data, fields), more in [(each, ()) for each in found] + turns:
            cases[Case(*start, data.get("to", "self"), data.get("for", "instant"), more)] = fields
    return cases


def further_parts(when, fields):
    for name, field in fields.items():
        if name in VALUES and not field["required"]:
            yield name, VALUES[name]
        elif name not in ("to", "for", "talent", "within"):
            yield from ((name, value) for value in options(field))
    if when in ON_A_ROLL:
        yield from ((OWN_ROLL, kind) for kind in ("attack", "contest", "fate"))


def row_of(case):
    data = row(case.when, case.do, to=case.to, lasts=case.lasts)
    for name, field in every_case()[case].items():
        asked = not field["asked_if"] or data.get(field["asked_if"][0]) in field["asked_if"][1]
        if name == "condition":
            data[name] = MARKED if case.do == "remove_condition" else WEAKENED
        elif field["required"] and asked and name not in data:
            data[name] = VALUES.get(name) or next(iter(options(field)), 1)
    return data | {name: value for name, value in filter(None, [case.more]) if name != OWN_ROLL}


@dataclass(frozen=True)
class Setting:
    """All that the play with the row and the one without it share."""

    holder: Holder
    when: When
    # The kind of roll that is made, where the trigger leaves a choice.
    roll: str
    own_roll: str
    melee: bool
    damage_type: str
    misses: bool
    ticks: bool
    marked: bool
    broken: bool
    # Whom the foe attacks once the row has had its moment.
    victim: str
    # A rank drop costs only a Contest's winner, so whoever bears one must begin the next.
    foe_first: bool
    # The row's only work is to offer its Cue.
    offers: bool

    @classmethod
    def of(cls, case):
        more, when = dict(filter(None, [case.more])), When(case.when)
        usual = "fate" if case.do == "fate_target" else "attack"
        return cls(
            holder=case.holder,
            when=when,
            roll=more.get("if_roll", usual).removeprefix("basic_"),
            own_roll=more.get(OWN_ROLL, "talent") if when in ON_A_ROLL else "",
            melee=more.get("if_reach") == "melee",
            damage_type=more.get("if_damage_type", "physical"),
            misses=when.endswith(("missed", "mishap")) or more.get("if_ending") == "mishap",
            ticks="if_applies" in more,
            marked=case.do == "remove_condition",
            broken=case.do == "repair_item" and case.to == "this_item",
            victim="Bryn" if case.to in ("ally", "allies", "companions") else "Ash",
            foe_first=more.get("if_roll") == "contest" and case.to in FOES,
            offers=case.do == "offer_cue",
        )

    @property
    def trigger(self):
        return When.DAMAGED if self.holder is D20Holder.CUE and self.own_roll else self.when

    @property
    def use(self):
        """The fields of a Skill or an item that is aimed at the foe."""
        talent = "muscle" if self.own_roll not in ("", "fate") else ""
        return {
            "target": "enemy",
            "range": Distance.MELEE if self.melee else Distance.IN_RANGE,
            "roll": self.own_roll,
            "roll_talent": talent,
            "roll_challenge": 1 if self.own_roll == "talent" else None,
        }

    def weapon(self, *rows):
        numbers = {"damage": 3, "damage_type": self.damage_type, "affinity": "muscle", "uses": 9}
        return {"name": "Blade", "effects": stored(*rows), **numbers, **self.use}


def written(pack, setting, rows):
    """The unsaved entry that holds these rows. Baggage and Tweaks are in no Pack."""
    holder = setting.holder
    if holder is D20Holder.CUE:
        # Another row offers it, so that the two plays differ by more than taking it.
        elsewhere = When.ALLY_DROPPED if setting.when is When.SAYS_SO else When.SAYS_SO
        rows = [row(elsewhere if setting.offers else setting.trigger, "offer_cue"), *rows]
    effects = stored(*rows)
    if holder in (D20Holder.BAGGAGE, D20Holder.TWEAK):
        return None
    if holder is D20Holder.ITEM:
        entry = Equipment(**setting.weapon(*rows))
    elif holder in (D20Holder.SPECIES, D20Holder.CONDITION):
        entry = (Species if holder is D20Holder.SPECIES else Condition)(effects=effects)
    else:
        use = {} if holder is D20Holder.TRAIT else {**setting.use, "sp_cost": 1}
        entry = Skill(kind=holder.value, effects=effects, **use)
    entry.pack, entry.name = pack, entry.uuid.hex
    return entry


class Evening(QuickPlay):
    """Ash holds the row, Bryn is her ally and the Troll their foe. The Leads are In Action."""

    def __init__(self, table, setting, entry, rows):
        super().__init__(table)
        self.setting, self.entry = setting, entry
        self.everyone = self.ash, self.bryn, self.troll = [*map(self.member, table.names)]
        play = self.play()
        for member in self.everyone:
            weapon = Item(character=member.character, wielded=True)
            weapon.equipment = (
                entry if member == self.ash and setting.holder is D20Holder.ITEM else None
            )
            weapon.improvised = None if weapon.equipment else setting.weapon()
            weapon.broken = setting.broken and member == self.ash
            play.create(weapon)
            if member == self.ash:
                self.weapon = weapon
            if setting.marked:
                apply_condition(play, self.sheet(member), table.marked, lasts=Lasts.REMOVED)
            if setting.melee and member != self.ash:
                self.do("place", member=member, other=self.ash, distance="melee")
        self._give(play, stored(*rows))

    def _give(self, play, effects):
        character = self.ash.character
        match self.setting.holder:
            case D20Holder.ACTION | D20Holder.CUE | D20Holder.TRAIT:
                play.create(Unlock(character=character, skill=self.entry))
            case D20Holder.SPECIES:
                play.update(character, species=self.entry)
            case D20Holder.CONDITION:
                apply_condition(play, self.sheet(self.ash), self.entry, lasts=Lasts.REMOVED)
            case D20Holder.BAGGAGE:
                play.create(Baggage(character=character, name="Scar", effects=effects))
            case D20Holder.TWEAK:
                play.create(Tweak(item=self.weapon, tweak="A", temper="B", tweak_effects=effects))

    @property
    def board(self):
        return Board.of(self.state, self.ash)

    def outcome(self):
        sheets, board = [*map(self.sheet, self.everyone)], self.board
        stats = ("hp", "sp", "ep", "xp", "slots", "hands")
        return (
            [(stat.maximum, stat.used) for s in sheets for stat in (getattr(s, n) for n in stats)],
            [bool(sheet.crafting) for sheet in sheets],
            [(held.item.broken, held.uses_left) for sheet in sheets for held in sheet.inventory],
            board and [board.ground.between(a.pk, b.pk) for a, b in combinations(self.everyone, 2)],
            [card.kind for card in self.state.rows(Card)],
            len(self.state.rows(Complication)),
            list(self.thrown),
        )

    def steps(self):
        self.dice.face = MISS if self.setting.misses else HIT
        yield from self._set_it_off()
        self.dice.face = HIT
        for member in [each for each in self.everyone if self.sheet(each).down]:
            yield self.do("damage", members=member, amount=20, heal="on")
        for _ in range(2):
            for member in self.everyone[:: -1 if self.setting.foe_first else 1]:
                yield self._roll(member, self.setting.roll)
            if self.board:
                yield self._end_turn()

    def _set_it_off(self):
        when = self.setting.trigger
        if when in RECOVERY:
            self.do("end_fight", fight=self.board.fight)
            for command in ["rest"] if when is When.REST else ["open_respite", "close_respite"]:
                yield self.do(command, members=[self.ash, self.bryn])
        elif when in USES | {When.SAYS_SO}:
            kind, what = (
                ("skill", self.entry) if type(self.entry) is Skill else ("item", self.weapon)
            )
            with suppress(AgainstTheRules):  # Not every Cue can be used at will.
                self.do(f"use_{kind}", member=self.ash, targets=self.troll, **{kind: what})
            yield self._answer_cards()
        elif when in (When.AFTER_ROLL, When.I_HIT):
            yield self._roll(self.ash, self.setting.roll if when is When.AFTER_ROLL else "attack")
        elif when not in PASSIVE:
            self._end_turn()
            yield self._end_turn() if when is When.TURN_START else self._be_attacked(when)

    def _be_attacked(self, when):
        victim = self.bryn if when.startswith("ally_") else self.ash
        if when.endswith("dropped"):
            self.play().update(victim.character, damage=HP - 1)
        face, self.dice.face = self.dice.face, MISS if when.endswith("missed") else HIT
        self.do("attack", members=self.troll, target=victim)
        self.dice.face = face  # For a Cue's own roll.
        self._answer_cards()

    def _end_turn(self):
        self.do("end_turn", fight=self.board.fight, turn=self.board.fight.turn)

    def _roll(self, member, kind):
        foe = self.member(self.setting.victim) if member == self.troll else self.troll
        if kind == "talent":
            self.do("call_roll", members=member, talent="muscle", challenge="novice")
        elif kind == "fate":
            self.do("call_fate", members=member)
        elif kind == "contest":
            self.do("contest", first=member, second=foe, talent="muscle", real_dice="on")
        elif not self.board or self.board.actions_left(member):
            self.do("attack", members=member, target=foe, aim_first="on" * self.setting.ticks)
        self._answer_cards()

    def _answer_cards(self):
        """Every box is ticked, every Cue taken and every die rolled. Reminders stay."""
        while cards := [card for card in self.state.rows(Card) if card.kind != "reminder"]:
            card = cards[-1]
            for member, frozen in CardBoxes.on(card).rollers.items():
                for box in frozen.ticks:
                    self.do("tick", card=card, member=member, box=box.key, applies="on")
            if card.kind == "contest":
                self._contest(card)
            elif card.kind == "cue":
                self.do("cue", card=card, offer=0)
            elif card.kind == "drop":
                self.do("face_fate", card=card, dice=20)
            else:
                self.do({"talent": "roll"}.get(card.kind, f"roll_{card.kind}"), card=card)

    def _contest(self, card):
        """Whoever began it wins on a hit, and loses on a miss."""
        face = self.dice.face
        for member, self.dice.face in ((card.other_id, 7), (card.member_id, face)):
            self.do("roll_contest", card=card, member=member)


def script(*how):
    evening = Evening(*how)
    for _ in evening.steps():
        yield evening.outcome()


@pytest.fixture
def stage(table):
    numbers = {"base_hp": HP, "base_sp": 20, "base_ep": 9}
    cast = [table.lead("Ash", table.ana, **numbers), table.lead("Bryn", table.ben, **numbers)]
    cast.append(table.npc("Troll", **numbers))
    table.names = [member.character.name for member in cast]
    table.director.do("start_scene", title="The bridge", cast=cast)
    table.director.do("start_fight", scene=Scene.objects.get(), leads_first="on")
    table.pack = pack = Pack.objects.create(name="Trials")
    PackChoice.objects.create(campaign_id=table.id, pack=pack, enabled=True)
    luck = stored(row("always", "dice", amount=1), row("always", "fate_target", amount=1))
    table.marked = pack.conditions.create(name="Marked", uuid=MARKED, effects=luck)
    pack.conditions.create(name="Weakened", uuid=WEAKENED, effects=luck)
    pack.skills.create(name="Knack", uuid=GRANTED, kind="trait", effects=luck)
    play = QuickPlay(table).play()
    for member in play.state.members:
        play.update(member.character, damage=10, sp_spent=5, ep_spent=3)
        play.create(Item(character=member.character, improvised={"name": "Lute"}, broken=True))
    return table


def idle_rows(table, cases):
    plays = [(Setting.of(case), row_of(case)) for case in cases]
    entries = [written(table.pack, setting, [data]) for setting, data in plays]
    for entry in filter(None, entries):
        assert not [*check_entry(entry, references=False), *idle_faults(entry)], entry.effects
    plain = {setting: written(table.pack, setting, []) for setting, _ in plays}
    for model in (Skill, Equipment, Species, Condition):
        model.objects.bulk_create(e for e in (*entries, *plain.values()) if type(e) is model)
    announce_change(table.pack)
    without = {each: outcomes(script(table, each, entry, [])) for each, entry in plain.items()}
    for setting, entry in list(plain.items())[::20]:
        assert not differs(script(table, setting, entry, []), without[setting])
    return [
        f"{setting.holder} {setting.own_roll}: {data}"
        for (setting, data), entry in zip(plays, entries, strict=True)
        if not differs(script(table, setting, entry, [data]), without[setting])
    ]


def test_each_verb_works_with_each_target_duration_and_only_if(stage):
    def pairs(c):
        return (c.do, c.to), (c.do, c.lasts), (c.do, c.more), (c.holder, c.when)

    idle = idle_rows(stage, covering(every_case(), pairs))
    assert not idle, "\n".join(idle)


@pytest.mark.slow
def test_each_trigger_works_with_each_verb_and_every_other_part(stage):
    def parts(c):
        return (
            (c.when, c.do, c.holder),
            (c.when, c.do, c.to, c.lasts == "next_turn"),
            (c.when, c.to, c.lasts),
            (c.when, c.do, c.more),
        )

    idle = idle_rows(stage, covering(every_case(), parts))
    assert not idle, "\n".join(idle)
