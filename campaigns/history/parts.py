"""One page's part of a chapter, and the highlights shown above it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, islice

from django.db.models import Q

from campaigns.engine.projection.log import EventView
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import ruleset_of
from campaigns.history.chapters import Chapter
from campaigns.history.highlights import Excerpt, Highlights
from campaigns.history.reading import STANDING, read
from campaigns.history.telling import Act, heading_of, scene_headings, tell
from campaigns.models import Campaign, DeskItem
from campaigns.models.desk import DeskKind

# Enough for most evenings, and few enough to keep the page quick.
EVENTS_IN_A_PART = 300
# The history's first page shows fewer, because many open it only to search.
LATEST_EVENTS = 120
MOST_HIGHLIGHTS = 60
# Rendering is slow, so only folds among a page's last Events are sent. Others load when opened.
EVENTS_DRAWN = 20


@dataclass(frozen=True)
class Part:
    acts: list[Act]
    # Where the neighbouring parts end and start, if there are any.
    earlier: int | None
    later: int | None
    drawn_from: int = 0
    unfolded: bool = False


class ChapterReader:
    def __init__(
        self, campaign: Campaign, viewer: Viewer, chapter: Chapter, *, undone: bool, unfolded: bool
    ) -> None:
        self._unfolded = unfolded
        self.campaign, self.viewer, self.chapter = campaign, viewer, chapter
        self._shown = Q() if undone else STANDING

    def latest(self) -> Part:
        return self._part(self._before(self.chapter.last + 1, LATEST_EVENTS))

    def starting_at(self, sequence: int) -> Part:
        return self._part(self._from(sequence, EVENTS_IN_A_PART))

    def ending_before(self, sequence: int) -> Part:
        return self._part(self._before(sequence, EVENTS_IN_A_PART))

    def around(self, sequence: int) -> Part:
        before = self._before(sequence, EVENTS_IN_A_PART // 2)
        return self._part(before + self._from(sequence, EVENTS_IN_A_PART - len(before)))

    def _from(self, sequence: int, count: int) -> list[EventView]:
        return self._take(max(sequence, self.chapter.first), self.chapter.last, count, back=False)

    def _before(self, sequence: int, count: int) -> list[EventView]:
        last = min(sequence - 1, self.chapter.last)
        return self._take(self.chapter.first, last, count, back=True)[::-1]

    def _take(self, first: int, last: int, count: int, *, back: bool) -> list[EventView]:
        if first > last:
            return []
        where = self._shown & Q(sequence__range=(first, last))
        events = read(self.campaign.pk, self.viewer, where, newest_first=back, batch=count)
        taken = []
        for event in events:
            taken.append(event)
            count -= event.size
            if count <= 0:
                break
        return taken

    def _part(self, events: list[EventView]) -> Part:
        if not events:
            return Part([], None, None)
        first, following = events[0].sequence, events[-1].sequence + 1
        acts = tell(ruleset_of(self.campaign), self.chapter, events)
        if self.viewer.is_director:
            _add_own_text(acts)
        return Part(
            acts,
            earlier=first if self._before(first, 1) else None,
            later=following if self._from(following, 1) else None,
            drawn_from=0 if self._unfolded else events[-EVENTS_DRAWN:][0].sequence,
            unfolded=self._unfolded,
        )


def _add_own_text(acts: list[Act]) -> None:
    by_scene = {act.scene: act for act in acts if act.scene}
    items = DeskItem.objects.filter(scene__in=by_scene, kind=DeskKind.TEXT)
    for scene, text in items.order_by("position", "pk").values_list("scene", "text"):
        by_scene[scene].own_text.append(text)


@dataclass(frozen=True)
class Group:
    heading: str
    moments: list[Excerpt]


def highlights_of(campaign: Campaign, viewer: Viewer, chapter: Chapter) -> list[Group]:
    """Grouped by Scene. If there are too many, the latest are kept."""
    highlights = Highlights(ruleset_of(campaign))
    where = chapter.span & STANDING & highlights.query
    events = read(campaign.pk, viewer, where, newest_first=True, batch=MOST_HIGHLIGHTS)
    return by_scene(list(islice(highlights.among(events), MOST_HIGHLIGHTS))[::-1])


def by_scene(moments: Iterable[Excerpt]) -> list[Group]:
    moments = list(moments)
    scenes = scene_headings(moment.event for moment in moments)
    runs = groupby(moments, lambda moment: scenes.get(moment.event.scene))
    return [Group(heading_of(scene) if scene else "", list(run)) for scene, run in runs]
