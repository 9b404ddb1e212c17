"""One round of a table's reader: what each follower has not yet been sent, in order."""

import pickle
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from django.db.models import prefetch_related_objects
from django.http import HttpRequest

from campaigns.engine.projection.basis import Basis, WatchedState
from campaigns.engine.projection.log import event_view, lines_for, readable, was_emptied
from campaigns.engine.projection.panels import PAGES, Asked, Panel, each_panel
from campaigns.engine.projection.viewer import AUDIENCE, Viewer, viewer_for
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import role_of, whole_number
from campaigns.engine.web.partials import partial, render_event, render_panel
from campaigns.engine.web.receipts import checksum, read_receipt, receipt
from campaigns.models import Campaign, Event, Seat
from campaigns.models.event import ABOUT_UNDO, REWORDINGS

# The most Events in one delivery. It bounds what a slow stream can hold in memory.
BATCH = 100

# Tells the page that its seat is gone or changed, and that it should load afresh.
RELOAD = b"event: reload\ndata:\n\n"


@dataclass(eq=False)
class Follower:
    """One open stream's place in the log, and what its panels last showed."""

    table_id: int
    viewer: Viewer
    # The hash of its seat's link, or of its screen's. A new link ends the stream.
    link: str
    page: str
    subject: int
    after: int
    # The end of the log when it was last looked at.
    latest: int
    # Its page was drawn for another seat or role, as when a tab slept while a Director began or
    # ended viewing as a Player.
    outdated: bool = False
    # By panel: fingerprints of its view and of its HTML. Keeping either would double the memory.
    views: dict[str, int] = field(default_factory=dict)
    shown: dict[str, int] = field(default_factory=dict)
    # What its panels were projected from, and the names of the panels that read nothing else.
    basis: Basis | None = None
    steady: tuple[str, ...] = ()
    # The page asked for a receipt, which is sent at the end of its first delivery.
    owed_receipt: bool = False
    # A round waits for news. A stream's first delivery goes at once, to show that it is live.
    is_round: bool = False

    @property
    def has_story(self) -> bool:
        return self.page in ("table", "screen", "sheet")

    @property
    def holder(self) -> int | str:
        """Its seat. A screen has none, and is known by its link."""
        return self.viewer.seat_id or self.link

    @property
    def behind(self) -> bool:
        return self.after < self.latest

    @classmethod
    def of(cls, request: HttpRequest, seat: Seat) -> "Follower":
        page, latest = request.GET.get("page", ""), seat.campaign.sequence
        places = (request.headers.get("Last-Event-ID"), request.GET.get("after"))
        after = next((n for n in map(whole_number, places) if n is not None), latest)
        viewer = Viewer.of(seat)
        same_seat = whole_number(request.GET.get("seat")) in (None, seat.pk)
        same_role = request.GET.get("role") in (None, role_of(seat))
        subject, asked = whole_number(request.GET.get("subject")) or 0, request.GET.get("asked")
        return cls(
            table_id=seat.campaign_id,
            viewer=viewer,
            link=(seat.previewer or seat).link_hash,
            page="screen" if viewer == AUDIENCE else page if page in PAGES else "table",
            subject=Asked(subject, asked) if asked else subject,
            after=after,
            latest=latest,
            outdated=not (same_seat and same_role),
            shown=read_receipt(request.GET.get("shown", "")),
            owed_receipt="shown" in request.GET,
            is_round="round" in request.GET,
        )

    def still_fits(self, state: TableState) -> bool:
        """Whether the seat is as it was. A place past the log's end means a backup was restored."""
        if self.viewer == AUDIENCE:
            is_joined = self.link in state.campaign.screens
            return is_joined and not self.outdated and self.after <= state.campaign.sequence
        seat = state.seat(self.viewer.seat_id)
        holder = state.seat(self.viewer.previewer or self.viewer.seat_id)
        if seat is None or holder is None or self.link != holder.link_hash:
            return False
        if self.outdated or (self.viewer.previewer and not holder.is_director):
            return False
        return seat.is_director == self.viewer.is_director and self.after <= state.campaign.sequence


@dataclass(frozen=True)
class Due:
    """The panels of one follower that may have changed."""

    panels: list[Panel]
    # The names of all its panels that read nothing but the basis.
    steady: tuple[str, ...]


class Reader:
    """Equal views are rendered once, and a panel that did not change is not rendered again."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id

    def read(self, followers: list[Follower]) -> list[bytes]:
        try:
            this_round = WatchedState.consult(self.table_id, lambda state: _Round(state, followers))
        except Campaign.DoesNotExist:
            return [RELOAD] * len(followers)
        return list(map(this_round.catch_up, followers))


class _Round:
    def __init__(self, state: WatchedState, followers: list[Follower]) -> None:
        """Do all the reading of the state. `consult` may run this twice, so it changes nothing."""
        self._state, self._campaign = state, state.unwatched_campaign
        with state.watching():
            self._due = {each: _due(state, each) for each in followers if each.still_fits(state)}
        self._basis = state.basis()
        self._html: dict[Hashable, str] = {}
        self._batches: dict[int, tuple[list[Event], dict[int, Event]]] = {}
        self._rewordings: dict[int, list[tuple[Event, Event | None]]] = {}

    def catch_up(self, follower: Follower) -> bytes:
        if not (due := self._due.get(follower)):
            return RELOAD
        follower.basis, follower.steady = self._basis, due.steady
        latest = self._campaign.sequence
        upto = min(latest, follower.after + BATCH) if follower.has_story else latest
        messages: list[tuple[int | None, str]] = list(self._lines(follower, upto))
        follower.after, follower.latest = upto, latest
        if html := "".join(self._panels(follower, due.panels)):
            # Send the panels with the last line, if any, so a result and its card change together.
            sequence, line = messages.pop() if messages else (None, "")
            messages.append((sequence, line + html))
        delivery = b"".join(_message(sequence, html) for sequence, html in messages)
        if follower.owed_receipt and (delivery or not follower.is_round):
            follower.owed_receipt = False
            delivery += named_message("shown", receipt(follower.shown))
        return delivery

    def _lines(self, follower: Follower, upto: int) -> Iterator[tuple[int, str]]:
        if follower.after == upto:
            return
        if not follower.has_story:
            yield from self._reworded(follower)
            return
        events, amended = self._batch(follower.after, upto)
        viewer = viewer_for(follower.page, follower.viewer)
        for event in events:
            html = self._line(event, viewer, "story", "beforeend")
            earlier = [amended[sequence] for sequence in event.amends if sequence in amended]
            if html and event.command in ABOUT_UNDO and not viewer.is_director:
                html += "".join(self._gone_or_back(earlier, viewer))
            elif not _is_kept_from(viewer, event):
                html += "".join(self._amended(earlier, viewer, heard=bool(html)))
            if html:
                yield event.sequence, html

    def _reworded(self, follower: Follower) -> Iterator[tuple[int, str]]:
        """Name the talk that has changed to a page that may quote it, such as the history."""
        if follower.after not in self._rewordings:
            span = {"sequence__gt": follower.after, "sequence__lte": self._campaign.sequence}
            events = readable(self._campaign.pk).order_by("sequence")
            edits = list(events.filter(command__in=REWORDINGS, **span))
            talk = events.filter(sequence__in=[edit.amends[0] for edit in edits])
            said = {event.sequence: event for event in talk}
            self._rewordings[follower.after] = [(each, said.get(each.amends[0])) for each in edits]
        viewer = follower.viewer
        for edit, event in self._rewordings[follower.after]:
            if event is None or _is_kept_from(viewer, edit):
                continue
            if lines_for(event, viewer) or was_emptied(event, viewer):
                yield edit.sequence, partial("reworded", "innerHTML", str(event.sequence))

    def _amended(self, events: list[Event], viewer: Viewer, *, heard: bool) -> Iterator[str]:
        """Resend the earlier lines that an Event changed.

        A line that is now secret is deleted, but only if the viewer has `heard` of that Event.
        One that was unsaid is deleted for those who could read it.
        """
        for event in events:
            target = f"event-{event.sequence}"
            gone = partial(target, "delete", "") if heard or was_emptied(event, viewer) else ""
            yield self._line(event, viewer, target, "outerMorph") or gone

    def _gone_or_back(self, events: list[Event], viewer: Viewer) -> Iterator[str]:
        """For a Player: delete the lines that were undone, and resend those that were redone.

        The page sorts them back into place. A secret action that was undone too is not mentioned,
        since that would link it to the public one.
        """
        actions = (event for event in events if event.command not in ABOUT_UNDO)
        withdrawn = {sequence for action in actions for sequence in action.amends}
        for event in events:
            if event.sequence in withdrawn or lines_for(event, viewer):
                yield partial(f"event-{event.sequence}", "delete", "")
                yield self._line(event, viewer, "story", "beforeend")

    def _batch(self, after: int, upto: int) -> tuple[list[Event], dict[int, Event]]:
        if after not in self._batches:
            events = self._state.events(after, upto)
            prefetch_related_objects([each for each in events if each.secret_facts], "audience")
            earlier = [sequence for event in events for sequence in event.amends]
            amended = readable(self._campaign.pk).filter(sequence__in=earlier) if earlier else ()
            self._batches[after] = events, {event.sequence: event for event in amended}
        return self._batches[after]

    def _line(self, event: Event, viewer: Viewer, target: str, swap: str) -> str:
        view = event_view(event, viewer)
        return partial(target, swap, self._rendered(render_event, view, viewer)) if view else ""

    def _panels(self, follower: Follower, panels: list[Panel]) -> Iterator[str]:
        for panel in panels:
            # Not `hash(view)`, because Python gives -1 and -2 the same hash.
            fingerprint = hash(pickle.dumps(panel.view))
            if follower.views.get(panel.name) == fingerprint:
                continue
            follower.views[panel.name] = fingerprint
            html = self._rendered(render_panel, panel, viewer_for(follower.page, follower.viewer))
            if follower.shown.get(panel.name) != (sent := checksum(html)):
                follower.shown[panel.name] = sent
                yield partial(f"panel-{panel.name}", "innerMorph", html)

    def _rendered(self, render: Callable[..., str], view: Hashable, viewer: Viewer) -> str:
        key = view, viewer == AUDIENCE
        html = self._html.get(key)
        if html is None:
            html = self._html[key] = render(self._campaign, *key)
        return html


def _is_kept_from(viewer: Viewer, event: Event) -> bool:
    """Sending a line again for such an Event would tell the viewer that it hides something."""
    return bool(event.secret_facts) and not lines_for(event, viewer)


def _due(state: WatchedState, follower: Follower) -> Due:
    steady = follower.steady if follower.basis and state.still_has(follower.basis) else ()
    due, before = [], state.fleeting_reads
    for panel in each_panel(
        state, follower.viewer, follower.page, follower.subject, skipping=steady
    ):
        due.append(panel)
        if state.fleeting_reads == before:
            steady += (panel.name,)
        before = state.fleeting_reads
    return Due(due, steady)


def named_message(event: str, data: str) -> bytes:
    return f"event: {event}\ndata: {data}\n\n".encode()


def _message(sequence: int | None, html: str) -> bytes:
    """Each line of the HTML is marked as data, so nobody's text can pose as a field."""
    data = html.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\ndata: ")
    place = "" if sequence is None else f"id: {sequence}\n"
    return f"{place}data: {data}\n\n".encode()
