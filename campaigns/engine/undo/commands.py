"""Undo, “Take this back” and Redo."""

from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.engine.runner.fields import SequenceField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.engine.undo.actions import (
    action_of,
    is_a_deed,
    last_action,
    last_taking_back,
    standing,
    summary,
)
from campaigns.engine.undo.reckoning import Reckoning, reckon
from campaigns.engine.undo.writing import MOST_LISTED, put_back_again, remove
from campaigns.engine.web.pages import whole_number
from campaigns.models import Event
from rules import limits


def _reckon(state: TableState, action: list[Event]) -> Reckoning:
    later = standing(state.campaign.pk, action[-1].sequence, state.campaign.sequence)
    events = list(later.reverse().defer(None)[: limits.ACTIONS_SINCE + 1])
    if len(events) > limits.ACTIONS_SINCE:
        raise Refusal(
            f"More than {limits.ACTIONS_SINCE:,} actions have followed that one, "
            "so it cannot be taken back. Put it right on the sheet instead."
        )
    return reckon(state, action, events)


class UndoForm(CommandForm):
    heading = "Undo the last action"
    submits = (Submit("Undo"),)

    # The Event that the button named, so two tabs cannot take back two actions by mistake.
    sequence = SequenceField(required=False)


@command(UndoForm, director_only=True, undoable=False)
def undo(play: Play, *, sequence: int | None) -> None:
    action = last_action(play.state)
    if not action:
        raise Stale("There is nothing left to undo.")
    if sequence not in (None, action[-1].sequence):
        raise Stale("That is no longer the last action. Check the story, then undo again.")
    remove(play, action, reckon(play.state, action, []), "undoes the last action")


@dataclass(frozen=True)
class Question:
    action: str
    built_on: tuple[str, ...]
    more: int


class TakeBackForm(CommandForm):
    """Asks for confirmation if other actions would go too, and again if that list has changed."""

    heading = "Take this back?"
    preface = "campaigns/engine/undo/built_on.html"
    submits = (Submit("Take it back"),)

    sequence = SequenceField()
    # The Events that the Director was shown, and has agreed to lose.
    along = forms.CharField(required=False, widget=forms.HiddenInput)

    question: Question | None = None

    def draw(self) -> None:
        if not self.is_bound:
            self._reckon(whole_number(self.initial.get("sequence")))
            self.initial["along"] = self._along()

    def clean(self) -> None:
        if "sequence" not in self.cleaned_data:
            return
        self._reckon(self.cleaned_data["sequence"])
        if self.others and self.cleaned_data.get("along") != self._along():
            self.data = {"sequence": self.cleaned_data["sequence"], "along": self._along()}
            later = "; ".join(map(summary, self.others[:MOST_LISTED]))
            raise forms.ValidationError(f"These would go with that: {later}.")

    def undrawn_reasons(self) -> list[str]:
        return [] if self.question else super().undrawn_reasons()

    def _reckon(self, sequence: int | None) -> None:
        event = self.state.campaign.events.filter(sequence=sequence or 0).first()
        if event is None or not event.can_be_taken_back:
            raise Stale("That has already been taken back, or is not something that can be.")
        self.action = action_of(self.state, event)
        self.outcome = _reckon(self.state, self.action)
        if self.outcome.defies_a_pack:
            raise Stale("That follows from the Pack as it is now. Edit the Pack first.")
        # The action's other Events go too, such as the attack that a Cue answers. Minor ones, such
        # as taking aim, need no confirmation.
        parts = [each for each in self.action if each != event and is_a_deed(each)]
        self.others = [*parts, *self.outcome.built_on]
        listed = tuple(map(summary, self.others[:MOST_LISTED]))
        self.question = Question(summary(event), listed, len(self.others) - len(listed))
        if self.others:
            label = f"Take back all {len(self.others) + 1}"
            self.submits = (Submit(label, style="btn-danger"),)

    def _along(self) -> str:
        return ",".join(str(event.sequence) for event in self.others)

    def arguments(self) -> dict[str, Any]:
        return {"action": self.action, "outcome": self.outcome}


@command(TakeBackForm, director_only=True, undoable=False)
def take_back(play: Play, *, action: list[Event], outcome: Reckoning) -> None:
    remove(play, action, outcome, "takes back an earlier action")


class RedoForm(CommandForm):
    heading = "Put back what was just undone"
    submits = (Submit("Redo"),)

    sequence = SequenceField(required=False)


@command(RedoForm, director_only=True, undoable=False)
def redo(play: Play, *, sequence: int | None) -> None:
    """An undo is recorded like any action, so Redo simply takes the undo back."""
    taking = last_taking_back(play.state)
    if taking is None:
        raise Stale("There is nothing to redo, or play has moved on from it.")
    if sequence not in (None, taking.sequence):
        raise Stale("That is no longer the last thing undone. Check the story, then redo again.")
    outcome = _reckon(play.state, [taking])
    if outcome.built_on:
        raise Stale(f"Play has moved on, and cannot go back: {summary(outcome.built_on[0])}.")
    put_back_again(play, taking, outcome)
