"""The links in a result: the table that each leads to, and the words that everyone may hear."""

import re
from functools import partial
from urllib.parse import SplitResult, parse_qsl, urlsplit

from django.urls import Resolver404, resolve

from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Handout
from campaigns.roll_tables.sources import BY_NAME, Source, Sources
from campaigns.world.journal.mentions import Names, Subject, is_secret, public_name
from campaigns.world.journal.stored_links import typable
from campaigns.world.links.finding import find
from rules.markdown.headings import heading_id
from rules.roll_tables.finding import Found
from rules.roll_tables.rolling import Link, Linked, escaped
from rules.text import fold

Target = Subject | Handout

_ELSEWHERE = re.compile(r"(?i)https?://|mailto:")


class Links:
    """A link leads only to what the roller may read. One to anything else is only words."""

    def __init__(self, state: TableState, roller: Viewer) -> None:
        self.own, self.public = Sources(Names(state, roller)), Sources(Names(state, AUDIENCE))

    def linked(self, kind: str, pk: int, found: Found) -> Linked:
        return Linked(found.table, partial(self._follow, kind, pk))

    def _follow(self, kind: str, pk: int, address: str, words: str) -> Link:
        if _ELSEWHERE.match(address):
            return Link(f"[{escaped(words)}](<{address}>)")
        if address.startswith("//") or ":" in address.partition("?")[0]:
            return Link(escaped(words))
        url = urlsplit(address)
        heading = _slug(url.fragment or heading_id("", _asked(url, "heading")))
        if not url.path:
            table = self._table(kind, pk, heading) if heading else None
            return Link(
                "" if table and not self._is_in_sight(kind, pk, words) else escaped(words), table
            )
        if not (target := self._target(url)):
            return Link(escaped(words))
        table = None
        if isinstance(target, Handout):
            table = self._table("handout", target.pk, heading)
        elif page := self.own.names.page_of(target):
            table = self._table("note", page.pk, heading)
        heard = self._heard(kind, pk, target, words, is_typed=url.path == BY_NAME)
        if heard and self.public.names.find(heard):
            return Link(f"[[{typable(heard)}]]", table)
        unnamed = "someone" if isinstance(target, CastMember) else "something"
        return Link(escaped(heard) if heard or table else unnamed, table)

    def _target(self, url: SplitResult) -> Target | None:
        names = self.own.names
        if url.path == BY_NAME:
            return find(names, _asked(url, "name"))
        # A note's mentions are ordinary links by now.
        try:
            route = resolve(url.path)
        except Resolver404:
            return None
        if route.url_name == "handouts":
            anchor = url.fragment.partition("--")[0]
            return next((each for each in names.handouts if anchor == f"handout-{each.pk}"), None)
        *_, pk = [0, *route.kwargs.values()]
        if route.url_name == "sheet":
            return names.members.get(pk)
        return names.note(pk) if route.url_name == "journal_note" else None

    def _heard(self, kind: str, pk: int, target: Target, words: str, *, is_typed: bool) -> str:
        """The link's words. If they hold a secret name, what Players call it, if anything."""
        names, source = self.own.names, self.own.source(kind, pk)
        if isinstance(target, Handout):
            is_known = AUDIENCE.sees_row(target) or self._is_in_sight(kind, pk, words)
            return words if is_known or not _has(words, target.title) else ""
        if not (is_secret(target) and _has(words, names.name(target))):
            return words
        if names.name(target) == public_name(target):
            return words
        if is_typed or source is None:
            return words if self._is_in_sight(kind, pk, words) else public_name(target)
        # A mention that is older than a disguise must not be told under the alias.
        written = {each.words for each in source.mentions if names.follow(each) == target}
        return written.pop() if len(written) == 1 else ""

    def _is_in_sight(self, kind: str, pk: int, words: str) -> bool:
        """Whether every Player can already read these words in that text."""
        source = self.public.source(kind, pk)
        return bool(source and any(words in text for text in source.texts))

    def _table(self, kind: str, pk: int, heading: str) -> Linked | None:
        source = self.own.source(kind, pk)
        found = _meant(source, heading) if source else None
        return self.linked(kind, pk, found) if found else None


def _asked(url: SplitResult, name: str) -> str:
    return dict(parse_qsl(url.query)).get(name, "")


def _has(words: str, name: str) -> bool:
    return fold(typable(name)) in fold(typable(words))


def _slug(anchor: str) -> str:
    return anchor.partition("--at-")[2]


def _meant(source: Source, heading: str) -> Found | None:
    """The first table there. A list with no die counts only if the note or section opens with it,
    so that a link to a place does not read out one of its secrets."""
    for found in source.tables:
        headings = [_slug(heading_id("", each)) for each in found.headings]
        if heading and heading not in headings:
            continue
        is_first = headings[-1] == heading if heading else found.opens_text
        if found.table.names_its_die or (found.opens_section and is_first):
            return found
    return None
