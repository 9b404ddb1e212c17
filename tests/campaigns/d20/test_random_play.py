"""Random commands and undos from three seats, over all that happens outside Stage Play."""

from collections import Counter
from random import Random

from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns.engine.runner.play import SYSTEM_DICE
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from campaigns.engine.state import TableState
from campaigns.engine.undo.actions import last_action
from campaigns.models.d20 import Loot
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item
from rules.models.d20 import Equipment
from tests.support.content import starter
from tests.support.fights import burden, teach
from tests.support.random_play import MOVES, Chooser
from tests.support.table import snapshot

RUNS, STEPS = 3, 90
# Every other command leaves the table with just the items, and as many Scales, as it had.
MAKE_OR_DESTROY = {"hand_out", "leave_loot", "remove_item", "award_scales"}
# The share of a turn that these count for. Much else waits on them.
OFTEN = {"damage": 0.4, "offer_trade": 0.4, "agree_trade": 0.4, "face_fate": 0, "wake": 0.5}
SEEDS = st.randoms(use_true_random=True)


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, table, reached):
        super().__init__()
        self.table, self.reached = table, reached
        self.savepoint = transaction.savepoint()
        self.done, self.before = Counter(), {}
        self.look()
        self.opening, self.first = self.rows, self.state.campaign.sequence + 1

    def look(self):
        self.state, self.rows = TableState(self.table.campaign), snapshot()

    def wealth(self):
        items = {item.pk for item in self.state.rows(Item)}
        return items, sum(member.character.scales for member in self.state.members)

    @rule(dice=SEEDS)
    def play(self, dice):
        """Mostly whatever has been done least, by whoever should. Now and then by anyone."""
        chooser = Chooser(self.state, dice)
        for name in sorted(MOVES, key=lambda name: self.done[name] + 2 * dice.random()):
            if move := chooser.choose(name):
                break
        actor, fields = move
        people = (self.table.director, self.table.ana, self.table.ben)
        person = next((p for p in people if actor and p.seat.pk == actor.seat_id), people[0])
        if dice.random() < 0.15:
            person, fields["overrule"] = dice.choice(people), "on"
        self.send(person, name, fields)
        if dice.random() < 0.1:
            self.undo()

    def send(self, person, name, fields):
        rows, wealth = self.rows, self.wealth()
        response = person.post(name, **fields)
        assert response.status_code in (204, 403, 409, 422), (name, fields)
        self.look()
        if response.status_code != 204:
            assert self.rows == rows, f"A refused {name} changed something."
            self.done[name] += 0.3
            return
        self.before[self.state.campaign.sequence] = rows
        self.done[name] += OFTEN.get(name, 1)
        self.reached[name] += 1
        assert person.seat.is_director or not COMMANDS.at(self.table.campaign)[name].director_only
        # Overruling an NPC's empty purse awards it the difference.
        if name not in MAKE_OR_DESTROY and not ("trade" in name and "overrule" in fields):
            assert self.wealth() == wealth, f"{name} made or lost something."

    def undo(self):
        """Returns whether there was anything of this run's to take back."""
        undone = [event.sequence for event in reversed(last_action(self.state))]
        if undone[-1] < self.first:
            return False
        run(COMMANDS.at(self.table.campaign)["undo"], self.table.director.seat, {})
        self.look()
        if undone[-1] in self.before:
            assert self.rows == self.before[undone[-1]]
            self.reached["undo"] += 1
        self.before = {at: rows for at, rows in self.before.items() if at < undone[-1]}
        return True

    @invariant()
    def stats_are_in_bounds(self):
        for member in self.state.members:
            sheet, character = sheet_of(self.state, member), member.character
            assert all(0 <= stat.used <= stat.maximum for stat in (sheet.hp, sheet.sp, sheet.ep))
            assert character.perished or character.dropped == sheet.down
            overruled = any(each.item.wielded_anyway for each in sheet.inventory)
            assert overruled or sheet.hands.used <= sheet.hands.maximum

    @invariant()
    def every_item_is_in_one_place(self):
        unheld = Item.objects.filter(character=None).values_list("pk", flat=True)
        assert sorted(unheld) == sorted(loot.item_id for loot in self.state.rows(Loot))

    def teardown(self):
        try:
            for person in (self.table.director, self.table.ana):
                for page in ("", "respite/", f"cast/{self.state.members[0].pk}/"):
                    person.html(page)
            while self.undo():
                pass
            assert self.rows == self.opening
        finally:
            transaction.savepoint_rollback(self.savepoint)


def test_random_play_keeps_the_books_straight(table, ash, bryn, monkeypatch):
    monkeypatch.setattr(SYSTEM_DICE, "randint", Random(0).randint)
    director, reached = table.director, Counter()
    cast = [ash, bryn, table.npc("Pedlar")]
    director.do("start_scene", title="The Market", cast=cast)
    for lead in (ash, bryn):
        teach(lead, "Mend")
        burden(lead, "Eyepatch")
    director.do("award_scales", members=cast, scales=3)
    kit = [starter(Equipment, name) for name in ("Sword", "Bow", "Bandages")]
    for member in cast:
        director.do("hand_out", member=member, equipment=kit)

    how = settings(
        max_examples=RUNS,
        stateful_step_count=STEPS,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    # One round usually reaches every command. A change elsewhere may deal it other luck.
    for number in range(5):
        run_state_machine_as_test(seed(number)(lambda: RandomPlay(table, reached)), settings=how)
        if not (unreached := {*MOVES, "undo"} - set(reached)):
            break
    assert unreached == set()
