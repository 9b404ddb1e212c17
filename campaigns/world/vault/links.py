"""Finding a note's links, in either of Obsidian's spellings, and what each one leads to."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate
from urllib.parse import unquote

from campaigns.world.journal.stored_links import STORED, typable
from campaigns.world.vault.files import File
from campaigns.world.vault.pages import Page, Picture, Remark, Remarks
from campaigns.world.vault.resolving import Resolver
from rules import limits
from rules.markdown.code import not_links
from rules.markdown.links import LINK, Link
from rules.text import loose

_MARKDOWN = (
    r"\[(?P<label>[^\[\]\n]*+)\]"
    r"""\((?:<(?P<angled>[^<>\n]+)>|(?P<bare>(?:[^()"\n]|\([^()\n]*+\))++))\s?(?:"[^"\n]*")?\)"""
)
_EITHER = re.compile(f"{LINK.pattern}|{_MARKDOWN}")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//|www\.", re.IGNORECASE)
_SITE = re.compile(r"[\w-]+(?:\.[\w-]+)+/")
_PLACE = "[[x]]"


class Links:
    """Numbers the links of one page. `picture` gives None for a file that is not one."""

    def __init__(
        self,
        page: Page,
        resolver: Resolver,
        picture: Callable[[File], Picture | None],
        remarks: Remarks,
    ) -> None:
        self.page, self.resolver, self.picture, self.remarks = page, resolver, picture, remarks
        self.folder = posixpath.dirname(page.path)

    def numbered(self, text: str) -> str:
        """The text with `[[#0]]` for its first link, whose target is added to the page's."""
        found = list(_links_in(text))
        edges = [0, *(at for each in found for at in each.span()), len(text)]
        between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        # With every link spelled alike, one look tells which are code and which are in tables.
        bare = _PLACE.join(between)
        code, tables = not_links(bare), _lines_with_a_bar(bare)
        starts = accumulate(len(each) + len(_PLACE) for each in between)
        parts, line = [], 0
        for each, before, end in zip(found, between, starts, strict=False):
            line += before.count("\n")
            if end - len(_PLACE) in code:
                parts += [before, self._in_code(each[0])]
            else:
                parts += self._linked(each, before, "\\|" if line in tables else "|")
        return "".join([*parts, between[-1]])

    def _in_code(self, typed: str) -> str:
        """Left as typed, `[[#3]]` would be read as whichever mention has that number."""
        if forged := STORED.fullmatch(typed):
            return self._mention(f"#{forged[1]}", Link("", forged[2] or "", forged[3] or ""))
        return typed

    def _linked(self, found: re.Match[str], before: str, bar: str) -> list[str]:
        is_embed, is_markdown = before.endswith("!"), found[1] is None
        link = self._from_markdown(found, bar, is_embed) if is_markdown else _parsed(found[1])
        # Taking a `%%` out of a name would open a secret.
        if link is None or "%%" in link.name:
            return [before, found[0]]
        if not link.name and not STORED.fullmatch(str(link)):
            return [before, str(link)]
        target, link = self._target(link, bar, is_markdown)
        if isinstance(target, str):
            is_other = is_markdown and (_SITE.match(link.name) or not _may_be_a_note(target))
            if is_other or len(target) > limits.PAGE_NAME:
                return [before, found[0]]
            if is_embed and not _may_be_a_note(target) and not self._file(link.name, is_markdown):
                self.remarks.add(Remark.MISSING, self.page.path, target)
        elif is_embed and isinstance(target, Page):
            self.remarks.add(Remark.EMBED, self.page.path, link.name)
        elif is_embed and re.search(r"[A-Za-z0-9!?]!\Z", before[-2:]):
            before = f"{before[:-1]} !"  # Or the mark would only end a sentence.
        return [before, self._mention(target, link)]

    def _mention(self, target: Page | Picture | str, link: Link) -> str:
        self.page.targets.append(target)
        return str(replace(link, name=f"#{len(self.page.targets) - 1}"))

    def _from_markdown(self, found: re.Match[str], bar: str, is_embed: bool) -> Link | None:
        address = (found["angled"] or found["bare"]).strip()
        if _ELSEWHERE.match(address):
            if is_embed:
                self.remarks.add(Remark.REMOTE, self.page.path, address)
            return None
        name, _, heading = (" ".join(unquote(each).split()) for each in address.partition("#"))
        label = re.sub(r"\\?\|", lambda _: bar, found["label"])
        link = Link(name, heading, f"{bar}{label}" if label.strip() else "")
        is_whole = (name or heading) and not re.search(r"[\[\]|\x00]", heading)
        return link if is_whole and "\0" not in name else None

    def _file(self, name: str, relative: bool) -> Page | File | None:
        return self.resolver.file(name, self.folder, relative)

    def _target(self, link: Link, bar: str, relative: bool) -> tuple[Page | Picture | str, Link]:
        if not link.name:
            return self.page, link
        for reading in _readings(link):
            found = self._file(reading.name, relative)
            if target := self.picture(found) if isinstance(found, File) else found:
                return target, reading
        if page := self.resolver.page(link.name):
            # The sentence was written around the alias, so it must still read that way.
            needs_label = not link.tail and loose(link.name) != loose(page.title)
            return page, replace(link, tail=f"{bar}{link.name}") if needs_label else link
        name = posixpath.basename(link.name) if relative else link.name
        name = name.removesuffix(".md") or link.name
        return typable(name) if relative else name, link


def _links_in(text: str) -> Iterator[re.Match[str]]:
    """In `[Guard]([[Maud]])` the link is to Maud."""
    for found in _EITHER.finditer(text):
        yield from list(LINK.finditer(text, *found.span())) or [found]


def _parsed(inside: str) -> Link | None:
    link = Link.parse(inside)
    return link if link.name or link.heading else None


def _readings(link: Link) -> list[Link]:
    """A name may hold a `#` or a `^`, and Obsidian allows spaces round the one that ends it."""
    readings = [link]
    if link.heading:
        readings.append(Link(f"{link.name}#{link.heading}", "", link.tail))
    elif marked := re.fullmatch(r"([^#^]+)(?:#|(?=\^))(.*)", link.name):
        readings.append(Link(marked[1].strip(), marked[2].strip(), link.tail))
    return readings


def _may_be_a_note(name: str) -> bool:
    return not re.search(r"\.[A-Za-z][A-Za-z0-9]{1,5}\Z", name)


def _lines_with_a_bar(text: str) -> set[int]:
    return {number for number, line in enumerate(text.split("\n")) if "|" in line}
