"""The runner: lock, check, parse, act, log."""

import random
from collections.abc import Mapping
from typing import Any

from campaigns.engine.locking import locked
from campaigns.engine.runner import wording
from campaigns.engine.runner.acting import check_open
from campaigns.engine.runner.discretion import check_words, typed_in
from campaigns.engine.runner.fields import is_ticked
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.play import SYSTEM_DICE, Play
from campaigns.engine.runner.refusals import AgainstTheRules, Forbidden, Refusal, Stale
from campaigns.engine.runner.registry import Command
from campaigns.engine.state import TableState
from campaigns.engine.true_names import giveaway
from campaigns.models import Campaign, Event, Seat
from rules import limits
from rules.resolvers.dice import DiceError


class InvalidForm(Refusal):
    def __init__(self, form: CommandForm) -> None:
        super().__init__(" ".join(form.reasons()))
        self.form = form


def run(
    command: Command,
    seat: Seat,
    data: Mapping[str, Any],
    *,
    files: Any = None,
    dice: random.Random = SYSTEM_DICE,
) -> Event:
    """Run the command whole and return its Event, or raise a Refusal and change nothing."""
    key = str(data.get("key", ""))
    if len(key) > limits.KEY or not key.isprintable():
        raise Refusal(f"The key must be plain text of at most {limits.KEY} characters.")
    if is_ticked(data.get("secret")) and "secret" not in command.form.base_fields:
        raise Refusal("That cannot be done in secret.")
    files = files and command.form.process_uploads(files, data)
    command.form.read_ahead(seat, data)
    with locked(seat.campaign_id) as campaign:
        state = TableState(campaign)
        # Read again under the lock: the seat may have been removed or demoted a moment ago.
        seat = permitted(command, campaign, state.seat(seat.pk))
        if earlier := sent_with(seat, key):
            if earlier.command != command.name:
                raise Stale(f"That key was already used for {earlier.command}. Send a new one.")
            return earlier
        play = Play(state, seat, overrule=is_ticked(data.get("overrule")), dice=dice)
        return act(command, play, command.form(state, play.viewer, data, files), key)


def sent_with(seat: Seat, key: str) -> Event | None:
    """The Event of an earlier request with this key. `key__gt` selects the partial index."""
    events = Event.objects.filter(seat=seat.pk, key=key, key__gt="")
    return events.get() if key and events.exists() else None


def permitted(command: Command, campaign: Campaign, seat: Seat | None) -> Seat:
    if seat is None:
        raise Forbidden("You no longer have a seat at this table.")
    if command.director_only and not seat.is_director:
        raise Forbidden(wording.directors_only(campaign))
    check_open(campaign)
    return seat


def act(command: Command, play: Play, form: CommandForm, key: str = "") -> Event:
    if not form.is_valid():
        raise InvalidForm(form)
    undoable = command.undoable or form.is_a_move()
    if play.campaign.paused and undoable and not play.seat.is_director:
        director = play.state.ruleset.director
        raise Stale(f"Play is paused. You can still talk, and the {director} will resume it.")
    # Never for a Player, who could try names until one was refused.
    checked = play.seat.is_director and not play.overrule and play.store.is_real
    typed = typed_in(form) if checked else ""
    try:
        command.act(play, **form.arguments())
        if undoable:
            play.state.ruleset.after_action(play)
            play.note_named(form.rows_named())
    except DiceError as error:
        raise Refusal(str(error)) from error
    except AgainstTheRules as refusal:
        # One overrule passes every warning, so show any secret name along with this refusal.
        warning = giveaway(play.state, typed)
        if warning and warning not in str(refusal):
            raise AgainstTheRules(f"{refusal} {warning}") from refusal
        raise
    event = play.commit(command.name, key=key, undoable=undoable, anonymous=command.anonymous)
    if checked:
        check_words(play, event, typed)
    return event
