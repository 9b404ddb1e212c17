"""An edit to a Pack changes sheets at once. This applies what the rules say follows from that."""

from contextlib import suppress
from typing import Any

from campaigns.engine.lines import Line
from campaigns.engine.locking import Deleted, locked
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Campaign, PackChoice
from campaigns.models.event import PACK_EDIT
from rules.models import Pack


def follow_pack_edit(pack_id: int, **signal: Any) -> None:
    """A Pack that is switched off counts too: Characters keep what they had from it."""
    for pack in Pack.objects.filter(pk=pack_id):
        tables = Campaign.objects.filter(ruleset=pack.ruleset, archived=False)
        if not pack.is_starter:
            tables = tables.filter(pk__in=PackChoice.objects.filter(pack=pack).values("campaign"))
        for table_id in list(tables.values_list("pk", flat=True)):
            with suppress(Deleted), locked(table_id) as campaign:
                _follow(TableState(campaign), pack)


def _follow(state: TableState, pack: Pack) -> None:
    """Record an Event, in nobody's name, only if the edit changed something at this table."""
    director = next((seat for seat in state.seats if seat.is_director), None)
    if director is None:
        return
    play = Play(state, director)
    line = Line(pack.name, "is edited, and the sheets follow", minor=True, chore=True)
    play.log(line, secret=True)
    state.ruleset.after_pack_edit(play)
    if play.changes:
        play.commit(PACK_EDIT, undoable=True, anonymous=True)
