"""Guessing what a note is about, from its `type` or from the folders that it lies in."""

import re
from collections.abc import Iterable

from campaigns.models.journal import Topic
from rules.text import fold

_WORDS = {
    Topic.PERSON: "person people character npc pc cast villain monster creature bestiary",
    Topic.PLACE: (
        "place location region city cities town village settlement dungeon building geography "
        "atlas realm kingdom country countries continent landmark shop tavern poi"
    ),
    Topic.FACTION: "faction organisation organization guild group family families cult clan",
    Topic.THING: "thing item object artifact artefact treasure loot equipment relic weapon",
    Topic.LORE: "lore history religion deity deities god myth legend culture event language",
    Topic.PLOT: "plot quest adventure hook arc mystery mysteries",
}
_TOPICS = {word: topic for topic, words in _WORDS.items() for word in words.split()}
_KEYS = {"type", "kind", "category", "notetype"}


def suggested(pairs: Iterable[tuple[str, str]], folder: str) -> Topic:
    """The nearest folder that says anything decides."""
    stated = [value for key, value in pairs if key.lower() in _KEYS]
    for name in [*stated, *reversed(folder.split("/"))]:
        for word in reversed(re.findall("[a-z]+", fold(name))):
            if topic := _TOPICS.get(word) or _TOPICS.get(word.removesuffix("s")):
                return topic
    return Topic.OTHER
