"""A Director's commands, found by name: "call Focus" opens Call for a roll with Focus chosen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.urls import reverse

from campaigns.engine.projection.buttons import Button, OnTap, asks
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.registry import Hook
from campaigns.engine.runner.fields import RowField, RowsField
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.state import TableState
from campaigns.world.journal.mentions import Names
from campaigns.world.search.hits import Findable, Hit, best_first
from rules.search.query import Fit, Query, spaced

# The buttons that a Director could press now. Only those that open a dialog are offered, since
# Enter on half a word must change nothing.
directors_buttons: Hook[[TableState], Iterable[Button]] = Hook()


@directors_buttons
def _at_every_table(state: TableState) -> Iterator[Button]:
    yield asks("Prepare a Scene", "prepare_scene", with_icon="clapperboard")
    yield asks("Prepare an NPC", "prepare_npc", with_icon="user-plus")
    yield asks("New handout", "add_handout", with_icon="scroll-text")
    yield asks("New clock", "add_clock", with_icon="timer")
    yield asks("Start a thread", "keep_thread", with_icon="spool")
    if state.campaign.played_at:
        yield asks("Wrap up the game session", "close_session")
    else:
        yield asks("Open a game session", "open_session")
    yield asks("Set the next date", "plan_session")
    yield asks("House rules", "house_rules")
    yield asks("Choose Packs", "choose_packs")


class _Choice(NamedTuple):
    field: str
    value: str
    label: str
    one_of_several: bool


def commands(names: Names, query: Query) -> Iterator[Hit]:
    state, viewer = names.state, names.viewer
    if not viewer.is_director or state.campaign.archived:
        return iter(())
    buttons = (each for some in directors_buttons.run(state.campaign, state) for each in some)
    dialogs = {(b.to, b.fields): b for b in buttons if b.on_tap is OnTap.OPEN_DIALOG}
    offers = (_offer(state, viewer, each, query.words) for each in dialogs.values())
    return best_first(query, filter(None, offers))


def _offer(state: TableState, viewer: Viewer, button: Button, words: list[str]) -> Findable | None:
    """Some of the words name the command, and each of the others a choice in its dialog."""
    others = [word for word in words if Fit.START.needle(word) not in spaced(button.label)]
    form = _opened(state, viewer, button) if others != words else None
    if form is None or (chosen := _chosen(form, others)) is None:
        return None
    values = defaultdict(list)
    for choice in chosen:
        values[choice.field].append(choice.value)
    fields = dict(button.fields) | {name: ",".join(each) for name, each in values.items()}
    address = f"{reverse('do', args=[state.table_id, button.to])}?{urlencode(fields)}"
    name = ": ".join(filter(None, [button.label, ", ".join(each.label for each in chosen)]))
    icon, parts = button.icon or "zap", (button.hint,)
    return Findable(name, "Command", address, icon, parts, opens_a_dialog=True)


def _opened(state: TableState, viewer: Viewer, button: Button) -> CommandForm | None:
    """None if the dialog would be refused, or would ask for a choice among nothing."""
    command = COMMANDS.at(state.campaign)[button.to]
    try:
        form = command.form(state, viewer, initial=dict(button.fields))
        form.draw()
    except Refusal:
        return None
    needed = (each for each in form.fields.values() if isinstance(each, RowField) and each.required)
    return form if all(each.rows for each in needed) else None


def _chosen(form: CommandForm, words: list[str]) -> list[_Choice] | None:
    """Each choice takes as many of the next words as it can. None if a word is left over."""
    choices = list(_choices(form)) if words else []
    chosen: list[_Choice] = []
    while words:
        runs = ((size, " ".join(words[:size])) for size in range(len(words), 0, -1))
        named = (
            (size, each)
            for size, run in runs
            for fit in (Fit.WHOLE, Fit.START)
            for each in choices
            if fit.needle(run) in spaced(each.label)
        )
        if not (found := next(named, None)):
            return None
        size, choice = found
        chosen, words = [*chosen, choice], words[size:]
        choices.remove(choice)
        choices = [each for each in choices if each.one_of_several or each.field != choice.field]
    return chosen


def _choices(form: CommandForm) -> Iterator[_Choice]:
    for bound in form.main():
        if isinstance(bound.field, forms.ChoiceField):
            offered: Any = bound.field.choices
            several = isinstance(bound.field, RowsField)
            for value, label in offered:
                if value and isinstance(label, str):
                    yield _Choice(bound.name, str(value), label, several)
