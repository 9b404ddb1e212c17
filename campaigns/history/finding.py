"""Searching and filtering the whole log, newest first."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, time
from itertools import groupby, islice
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.engine.index import ROLL, tags_of
from campaigns.engine.lines import LineKind
from campaigns.engine.projection.log import PAGE, EventView
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import TickField
from campaigns.engine.state import TableState
from campaigns.history.chapters import Chapter, every_chapter, holding
from campaigns.history.highlights import Excerpt, Highlights, marks_of
from campaigns.history.names import concerning
from campaigns.history.parts import Group, by_scene
from campaigns.history.reading import STANDING, read, tagged
from campaigns.history.time_zones import DayField, TimeZoneField
from campaigns.models import Campaign
from rules.text import fold

HIGHLIGHTS, STARRED, FIGHTS = "highlights", "starred", "fights"
MOST_RECAPS = 10

# A query that narrows the log, and the exact test of what comes back.
Sieve = tuple[Q, Callable[[EventView], object]]


@dataclass(frozen=True)
class Found:
    chapters: list[tuple[Chapter, list[Group]]]
    earlier_than: int | None


def in_chapters(campaign: Campaign, viewer: Viewer, moments: Iterable[Excerpt]) -> Found:
    """One page of moments, by chapter. Paging by sequence number never repeats or skips one."""
    found = list(islice(moments, PAGE + 1))
    page = found[:PAGE]
    chapter_of = holding(campaign, viewer, [moment.event.sequence for moment in page])
    listed: dict[Chapter, list[Group]] = {}
    for group in by_scene(page):
        for chapter, run in groupby(group.moments, lambda each: chapter_of[each.event.sequence]):
            listed.setdefault(chapter, []).append(Group(group.heading, list(run)))
    return Found(list(listed.items()), page[-1].event.sequence if len(found) > PAGE else None)


class FindForm(forms.Form):
    character = forms.ChoiceField(required=False)
    kind = forms.ChoiceField(required=False)
    since = DayField("From")
    until = DayField("To")
    undone = TickField(label="Show undone actions")
    zone = TimeZoneField()

    def __init__(
        self, state: TableState, viewer: Viewer, data: Mapping[str, Any], words: str
    ) -> None:
        super().__init__(data)
        self.state, self.viewer, self.words = state, viewer, words
        seen = [member for member in state.members if viewer.sees(member)]
        seen.sort(key=lambda member: (not member.is_lead, fold(viewer.name_of(member))))
        self._members = {str(member.pk): member for member in seen}
        names = [(pk, viewer.name_of(member)) for pk, member in self._members.items()]
        kinds = [
            (HIGHLIGHTS, "Highlights"),
            (STARRED, "Starred"),
            (LineKind.TALK, "Talk"),
            (ROLL, "Rolls"),
        ]
        kinds += [(FIGHTS, state.ruleset.fight)]
        kinds += [(mark, mark.label) for mark in marks_of(state.ruleset)]
        self._offer("character", [("", "Anyone"), *names], "That Character is not in the cast.")
        self._offer("kind", [("", "Anything"), *kinds], "Choose one of the kinds listed.")

    def _offer(self, name: str, choices: list[tuple[str, str]], wrong: str) -> None:
        errors = {"invalid_choice": wrong}
        self.fields[name] = forms.ChoiceField(
            choices=choices, required=False, error_messages=errors
        )

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first date.")

    @property
    def filters(self) -> list[forms.BoundField]:
        return [self[name] for name in ("character", "kind", "since", "until")]

    @property
    def is_filtered(self) -> bool:
        return any(field.data for field in self.filters)

    def find(self, before: int | None) -> Found:
        campaign, sieves = self.state.campaign, [self._tags(), self._kind()]
        where = Q(*(query for query, _ in sieves), self._days())
        where &= Q(sequence__lt=before or campaign.sequence + 1)
        where &= Q() if self.cleaned_data["undone"] else STANDING
        events = read(
            campaign.pk, self.viewer, where, newest_first=True, search=self.words, batch=PAGE + 1
        )
        kept = (event for event in events if all(passes(event) for _, passes in sieves))
        return in_chapters(campaign, self.viewer, (Excerpt(event, event.lines) for event in kept))

    def recaps(self) -> list[Chapter]:
        """The latest published recaps that have every word."""
        if self.is_filtered:
            return []
        words = fold(self.words).split()
        sessions = self.state.campaign.game_sessions.exclude(recap="")
        # This column includes secrets, so each match is checked again as the viewer reads it.
        likely = sessions.filter(*(Q(recap_text__contains=word) for word in words))
        numbers = set(likely.values_list("number", flat=True))
        every = every_chapter(self.state.campaign, self.viewer) if numbers else []
        read = ((each, fold(each.recap)) for each in reversed(every) if each.number in numbers)
        found = (each for each, text in read if text and all(word in text for word in words))
        return list(islice(found, MOST_RECAPS))

    def _tags(self) -> Sieve:
        """Both filters must match one line, so that Ash with Drops finds only Ash's Drops."""
        member, kind = self._members.get(self.cleaned_data["character"]), self.cleaned_data["kind"]
        tag = "" if kind in (HIGHLIGHTS, STARRED, FIGHTS) else kind
        query = tagged([member.pk] if member else ()) & tagged([tag] if tag else ())
        concerns = concerning(member, self.viewer) if member else bool
        return query, lambda event: any(
            (not tag or tag in tags_of(line)) and concerns(line) for line in event.lines
        )

    def _kind(self) -> Sieve:
        kind = self.cleaned_data["kind"]
        if kind == HIGHLIGHTS:
            highlights = Highlights(self.state.ruleset)
            return highlights.query, highlights.lines
        queries = {STARRED: Q(notable=True, starred=True), FIGHTS: Q(round__gt=0)}
        return queries.get(kind, Q()), bool

    def _days(self) -> Q:
        """Both days count whole, by the reader's clock."""
        query, zone = Q(), self.cleaned_data["zone"]
        if since := self.cleaned_data["since"]:
            query &= Q(created_at__gte=datetime.combine(since, time.min, zone))
        if until := self.cleaned_data["until"]:
            query &= Q(created_at__lte=datetime.combine(until, time.max, zone))
        return query
