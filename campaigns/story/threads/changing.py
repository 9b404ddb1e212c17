"""Editing, settling, sharing and removing a thread."""

from typing import Any

from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import Thread
from campaigns.story.threads.access import ThreadField, may_edit, may_settle
from campaigns.story.threads.keeping import ThreadForm, WordsField, must_have_room
from campaigns.story.threads.sides import (
    ROLES,
    UNCHANGED,
    columns_for,
    names_to_tell,
    side_of,
)
from campaigns.story.threads.telling import tell, withdraw_lines


class KeepersForm(CommandForm):
    """For a change that only a Director, or the Player who started the thread, may make."""

    thread = ThreadField()

    def prepare(self) -> None:
        if not may_edit(self.viewer, self.row("thread")):
            director = self.state.ruleset.director
            raise Forbidden(f"Only whoever started this thread, or a {director}, can change it.")


class EditThreadForm(EditForm, KeepersForm, ThreadForm):
    heading = "Edit this thread"

    outcome = WordsField(label="How it was settled")

    def prepare(self) -> None:
        super().prepare()
        thread = self.row("thread")
        if not thread.settled:
            del self.fields["outcome"]
        for role in ROLES:
            side = side_of(self.state, self.viewer, thread, role)
            self.initial[role] = side.choice
            self.offer_side(role, side.name if side.choice == UNCHANGED else "")

    def current(self) -> dict[str, Any]:
        thread = self.row("thread")
        sides = {role: self.initial[role] for role in ROLES}
        return {"text": thread.text, "kind": thread.kind, "outcome": thread.outcome, **sides}


@command(EditThreadForm)
def edit_thread(play: Play, *, thread: Thread, edits: dict[str, Any]) -> None:
    """Players hear of it only if it changes what they read."""
    before = _as_players_read(play, thread)
    for name, value in edits.items():
        play.update(thread, **(columns_for(name, value) if name in ROLES else {name: value}))
    if edits:
        unseen = before == _as_players_read(play, thread)
        tell(play, thread, "edits a thread", chore=True, unseen=unseen)


def _as_players_read(play: Play, thread: Thread) -> list[object]:
    sides = (side_of(play.state, AUDIENCE, thread, role) for role in ROLES)
    return [thread.text, thread.kind, thread.outcome, *sides]


class SettlersForm(CommandForm):
    thread = ThreadField()

    def prepare(self) -> None:
        thread = self.row("thread")
        self.lede = thread.text
        if not may_settle(self.state, self.viewer, thread):
            director = self.state.ruleset.director
            raise Forbidden(f"Only those in this thread, or a {director}, can settle or reopen it.")


class SettleThreadForm(SettlersForm):
    heading = "Settle this thread"
    submits = (Submit("Settle it"),)
    takes_focus = False

    outcome = WordsField(label="How did it end? (optional)")


@command(SettleThreadForm)
def settle_thread(play: Play, *, thread: Thread, outcome: str) -> None:
    if thread.settled:
        raise Stale("That thread has already been settled.")
    play.update(thread, settled=True, outcome=outcome, settled_at=play.sequence)
    tell(play, thread, "settles a thread")


class ReopenThreadForm(SettlersForm):
    heading = "Reopen this thread"
    submits = (Submit("Reopen it"),)


@command(ReopenThreadForm)
def reopen_thread(play: Play, *, thread: Thread) -> None:
    if not thread.settled:
        raise Stale("That thread is already open.")
    must_have_room(play, thread.keeper_id)
    play.update(thread, settled=False, outcome="", settled_at=0)
    tell(play, thread, "reopens a thread")


class ShareThreadForm(KeepersForm):
    heading = "Share this thread"
    submits = (Submit("Share it"),)


@command(ShareThreadForm)
def share_thread(play: Play, *, thread: Thread) -> None:
    if not thread.secret:
        raise Stale("That thread is already shared.")
    # The usual check reads only the state, which holds no settled thread.
    words = "\n".join((thread.text, thread.outcome, thread.owing_known_as, thread.owed_known_as))
    if play.seat.is_director:
        warn_of_secret_names(play, words)
    play.update(thread, secret=False)
    tell(play, thread, "shares a thread")


class NameInThreadForm(KeepersForm):
    heading = "Tell the Players who is in this thread"
    submits = (Submit("Tell them"),)


@command(NameInThreadForm, director_only=True)
def name_in_thread(play: Play, *, thread: Thread) -> None:
    """An NPC who was hidden is not named just because they appear, perhaps in disguise."""
    if not (names := names_to_tell(play.state, thread)):
        raise Stale("This thread names everyone in it whom the Players can see.")
    play.update(thread, **names)
    tell(play, thread, "says who is in a thread", chore=True)


class HideThreadForm(KeepersForm):
    heading = "Make this thread secret"
    submits = (Submit("Make it secret"),)


@command(HideThreadForm)
def hide_thread(play: Play, *, thread: Thread) -> None:
    if thread.secret:
        raise Stale("That thread is already secret.")
    withdraw_lines(play, thread)
    play.update(thread, secret=True)
    tell(play, thread, "makes a thread secret", chore=True)


class RemoveThreadForm(KeepersForm):
    heading = "Remove this thread?"
    lede = "This is for one that was a mistake. If it has run its course, settle it instead."
    submits = (Submit("Remove it", style="btn-danger"),)


@command(RemoveThreadForm)
def remove_thread(play: Play, *, thread: Thread) -> None:
    if not thread.secret:
        withdraw_lines(play, thread)
    tell(play, thread, "removes a thread", chore=True, unseen=not thread.secret)
    play.archive(thread)
