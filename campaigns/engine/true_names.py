"""Noticing that a Director's words are about to give a secret name away."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from campaigns.engine.names import stem
from campaigns.engine.state import TableState
from rules.markdown.plain import joined_up
from rules.resolvers.wording import listed
from rules.text import fold

# Words that point to nobody, unless they are the whole of a name.
_PLAIN = """
    the an of and or in on at to for from with by as is it its no not who that this
    my our your his her their he she we you mr mrs ms miss dr sir st jr sr
    old young big little man men woman women boy girl
    one two three four five six seven eight nine ten first second third ii iii iv vi vii viii ix
    de del della di da do du des la le les el los las al bin ibn van von der den die das af ap
"""
_NOT_TELLING = frozenset(_PLAIN.split())

_HAN = "\u3005\u3400-\u9fff\U00020000-\U000323af"
_KATAKANA = "\u30a1-\u30fa\u30fc"
# Chinese and Japanese leave no spaces, but a change of script parts two words.
_WORD = re.compile(rf"[{_HAN}]+|[{_KATAKANA}]+|[^\s!-@\[-`{{-¿‐-⁞、-〿・{_HAN}{_KATAKANA}]+")
_LONG_IN_HAN = re.compile(rf"[{_HAN}]{{3,}}")
_CYRILLIC_OR_GREEK = re.compile(r"[α-ωа-џґ]+")


def names_in_sight(state: TableState) -> list[str]:
    seen = (member.shown_name for member in state.cast_names if not member.hidden)
    titles = (scene.title for scene in state.scenes)
    return [state.campaign.name, *titles, *(seat.name for seat in state.seats), *seen]


class SecretNames:
    """The words that would point to someone hidden or disguised, folded."""

    def __init__(self, state: TableState, known: Iterable[str] = ()) -> None:
        """`known` are names that Players have seen, whose words therefore give nothing away."""
        self._known = "\n".join(known)
        self._names: dict[str, set[str]] = {}
        for name in {stem(each.name) for each in state.cast_names if each.is_secret}:
            for word in _words_of(name):
                self._names.setdefault(word, set()).add(name)

    def __bool__(self) -> bool:
        return bool(self._names)

    def count_in(self, text: str) -> Counter[str]:
        """As it is typed or as Markdown shows it, whichever has a word more often."""
        found: Counter[str] = Counter()
        for each in map(fold, {text, joined_up(text)} if self else ()):
            found |= Counter({word: _count(word, each) for word in self._names})
        known = fold(self._known) if found else ""
        return Counter({word: times for word, times in found.items() if not _count(word, known)})

    def warning(self, words: Collection[str]) -> str:
        """The warning quotes the words found, or “low tide” for The Spring Tide would puzzle."""
        names = sorted({name for word in words for name in self._names[word]})
        if not names:
            return ""
        parts = (part for name in names if fold(name) not in words for part in _WORD.findall(name))
        quoted = sorted({f"“{part}”" for part in parts if fold(part) in words})
        hint = f" Look for {listed(quoted)}." if quoted else ""
        return f"This names {listed(names)}, still a secret from the Players.{hint}"


def giveaway(state: TableState, text: str, *, before: str = "") -> str:
    """A warning if the text has a word of a secret name more often than `before` does."""
    if not text:
        return ""
    secrets = SecretNames(state, names_in_sight(state))
    return secrets.warning(secrets.count_in(text) - secrets.count_in(before))


@lru_cache(maxsize=4096)
def _words_of(name: str) -> frozenset[str]:
    whole = fold(name)
    words = {word for word in _WORD.findall(whole) if len(word) > 1 and word not in _NOT_TELLING}
    # Han script has no gap between family and given name, so try each pair of characters.
    pairs = {run[at : at + 2] for run in _LONG_IN_HAN.findall(whole) for at in range(len(run) - 1)}
    return frozenset({whole, *words, *pairs} - {""})


def _count(word: str, text: str) -> int:
    # A quick test before the regex. An inflected name keeps all but its last two letters.
    return len(re.findall(_pattern(word), text)) if word[: max(3, len(word) - 2)] in text else 0


def _pattern(word: str) -> str:
    """Match whole Latin words (Ann is not in “cannot”), but allow endings in other scripts."""
    if _CYRILLIC_OR_GREEK.fullmatch(word):
        root = re.sub(r"(?<=...)([аяйь]|[αηο]σ?)$", "", word)
        return rf"\b{root}\w{{0,{3 if len(word) > 3 else 1}}}\b"
    if not re.search("[a-z0-9]", word):
        return re.escape(word)
    plural = "(?:e?s)?" if len(word) > 3 else ""
    return rf"(?<![a-z0-9]){re.escape(word)}{plural}(?![a-z0-9])"
