"""A page as plain words. The index and each reader's check spell it alike, here."""

import re
from collections.abc import Iterable, Mapping

from campaigns.world.journal.stored_links import STORED
from rules import front_matter
from rules.markdown.links import PICTURE_MARK, Link
from rules.search.marking import GAP, bare
from rules.search.query import spaced

# In a NoteText, this comes between the open words and the secret ones. It is in no `spaced` text.
SECRETS_FOLLOW = "|"
# Nor is any of these, and none means anything to LIKE.
_FLAGS = "!#$&()*+,-./:;<=>?@[]^`{}~"
_SIZE = re.compile(r"[0-9]+(?:x[0-9]+)?")

# What each mention is called, by its number.
Called = Mapping[str, str]


def spelt(text: str, called: Called) -> str:
    """A link is its label, or else the name."""

    def link(found: re.Match[str]) -> str:
        label = Link("", tail=found[3] or "").label
        words = label if label and not _SIZE.fullmatch(label) else called.get(found[1], "")
        return f"{GAP}{words}{GAP}"

    return bare(STORED.sub(link, PICTURE_MARK.sub("", text) if "![[" in text else text))


def open_parts(title: str, text: str, called: Called) -> tuple[str, ...]:
    pairs, body = front_matter.split(text)
    head = (
        value if key in front_matter.RESERVED else f"{key}: {value}"
        for key, value in pairs
        if value and key != front_matter.PICTURE
    )
    return *(spelt(each, called) for each in (body, *head)), title


def for_the_index(title: str, text: str, secrets: Iterable[str], called: Called) -> str:
    hidden = spaced(*(spelt(each, called) for each in secrets))
    return f"{flagged(spaced(*open_parts(title, text, called)))}{SECRETS_FOLLOW}{flagged(hidden)}"


def flagged(words: str) -> str:
    """A `spaced` text or a needle, with a mark before each word that depends on its first letter.

    SQLite stops wherever a pattern's first character is. Were that a space, a search for the start
    of a word would take four times as long.
    """
    first, *rest = words.split(" ")
    marked = [word and _FLAGS[ord(word[0]) % len(_FLAGS)] + word for word in rest]
    return " ".join([first, *marked]).lstrip()
