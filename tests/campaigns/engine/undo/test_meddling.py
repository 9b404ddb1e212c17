"""Random play, with random actions taken back, undone and redone in the midst of it."""

from collections import Counter

import pytest
from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaigns.engine.projection.panels import panels
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.recorder import alters
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.run import InvalidForm
from campaigns.engine.undo.actions import last_taking_back, standing
from tests.simulation.troupes import Battlers, Fighters, Traders
from tests.support.table import snapshot

SEEDS = st.randoms(use_true_random=True)
# How many actions back a mistake may be.
REACH = 12


class Meddling(RuleBasedStateMachine):
    def __init__(self, kind, reached):
        super().__init__()
        self.savepoint, self.kind, self.reached = transaction.savepoint(), kind, reached

    @initialize(dice=SEEDS)
    def sit_down(self, dice):
        self.troupe = self.kind(get_user_model().objects.create_user("dee"), dice.random())
        self.opening = snapshot()
        # A turn that stays passed joins the action before it, so let there always be one of ours.
        self.first = self.troupe.send("add_handout", title="A playbill").sequence
        self.wealth = self.troupe.wealth()
        # What each action made or destroyed when it was played, by its sequence number.
        self.made = {}
        # The rows before each taking back since the last action.
        self.redoable = []

    def standing(self):
        campaign = self.troupe.state.campaign
        return list(standing(campaign.pk, self.first, campaign.sequence))

    def meddle(self, name, **fields):
        before = snapshot()
        try:
            event = self.troupe.send(name, **fields)
        except InvalidForm as asked:
            assert snapshot() == before
            event = self.troupe.send(name, **asked.form.data)
            self.reached["asked"] += 1
        self.redoable.append(before)
        self.reached[name] += 1
        return event

    @rule(dice=SEEDS)
    def step(self, dice):
        """One rule, since Hypothesis would leave some of several out of a whole run."""
        dice.choices([self.play, self.take_back, self.undo, self.redo], [5, 3, 1, 2])[0](dice)

    def play(self, dice):
        for _ in range(dice.randint(2, 6)):
            before = self.troupe.wealth()
            try:
                event = self.troupe.improvise(dice)
            except Refusal:
                continue
            self.made[event.sequence] = self.troupe.wealth()
            self.made[event.sequence].subtract(before)
            self.redoable = [] if event.can_be_taken_back else self.redoable

    def take_back(self, dice):
        if actions := self.standing()[:REACH]:
            mistake = dice.choice(actions)
            event = self.meddle("take_back", sequence=mistake.sequence)
            later = {each.sequence for each in actions if each.sequence > mistake.sequence}
            self.reached["stayed"] += len(later - set(event.amends))
            self.reached["carried"] += any("changes" in each["after"] for each in event.changes)

    def undo(self, dice):
        if self.standing():
            self.meddle("undo")

    def redo(self, dice):
        assert bool(self.redoable) == bool(last_taking_back(self.troupe.state))
        if self.redoable:
            self.troupe.send("redo")
            assert snapshot() == self.redoable.pop()
            self.reached["redo"] += 1

    @invariant()
    def sheets_are_in_bounds(self):
        self.troupe.check()

    @invariant()
    def nothing_is_made_or_lost(self):
        expected = self.wealth.copy()
        for event in self.standing():
            expected.update(self.made[event.sequence])
        assert expected == self.troupe.wealth()

    @invariant()
    def each_record_starts_where_the_last_left_off(self):
        values = {}
        for event in reversed(self.standing()):
            for change in filter(alters, event.changes):
                row = values.setdefault((change["model"], change["pk"]), {})
                assert change["before"] == {c: row.get(c, v) for c, v in change["before"].items()}
                row |= change["after"]
        for (label, pk), row in values.items():
            stored = apps.get_model(label)._base_manager.values(*row).get(pk=pk)
            assert stored == row or (row.get("archived") and stored["archived"])

    @invariant()
    def the_table_can_be_drawn(self):
        for viewer in (Viewer.of(self.troupe.seat), AUDIENCE):
            assert list(panels(self.troupe.state, viewer, "table", 0))

    def teardown(self):
        try:
            while self.standing():
                self.troupe.send("undo")
            self.troupe.send("undo", sequence=self.first)
            assert snapshot() == self.opening
        finally:
            transaction.savepoint_rollback(self.savepoint)


def meddle_with(troupe, *, runs, steps, luck=0):
    reached = Counter()
    how = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    machine = seed(luck)(lambda: Meddling(troupe, reached))
    run_state_machine_as_test(machine, settings=how)
    assert set(+reached) == {"take_back", "undo", "redo", "asked", "stayed", "carried"}


@pytest.mark.parametrize("troupe", [Traders, Fighters, Battlers])
def test_the_books_stay_straight(db, troupe):
    meddle_with(troupe, runs=4, steps=40)


@pytest.mark.slow
@pytest.mark.parametrize("troupe", [Traders, Fighters, Battlers])
def test_they_stay_so_for_longer(db, troupe):
    meddle_with(troupe, runs=12, steps=60, luck=1)
