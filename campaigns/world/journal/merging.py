"""Two edits of one text, put together line by line."""

from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse, pairwise, product

from rules.matching import Matcher

# A rewritten block with more pairs of old and new lines than this is paired in order, for speed.
MOST_PAIRS = 900
# So is every block, once this many letters have been compared in one edit.
MOST_LETTERS = 500_000


def merge(base: str, mine: str, theirs: str) -> tuple[str, bool]:
    """The merged text, and whether both changed one line. Both versions are kept, theirs first."""
    if base in (mine, theirs) or mine == theirs:
        return (theirs if mine == base else mine), False
    old = base.splitlines()
    edits = [_Edit(old, text.splitlines()) for text in (theirs, mine)]
    lines: list[str] = []
    clashed = False
    for at, line in enumerate(old):
        lines += _added_before(at, edits)
        changes = dict.fromkeys(edit.became.get(at) for edit in edits if edit.changes(at))
        lines += [each for each in changes if each is not None] if changes else [line]
        clashed |= len(changes) > 1 and not _is_blank(line)
    lines += _added_before(len(old), edits)
    clashed = clashed or _miscounts(old, mine.splitlines(), theirs.splitlines(), lines)
    return "\n".join(lines), clashed


def _miscounts(*texts: list[str]) -> bool:
    """Whether an old line was doubled, lost or brought back.

    A move reads as a removal and an addition, which goes wrong if the other changed that line too.
    """
    old, mine, theirs, merged = map(Counter, texts)
    for line in filterfalse(_is_blank, old):
        one, other = mine[line] - old[line], theirs[line] - old[line]
        # Where both added it, or both removed it, they may have meant the same one.
        shared = max(one, other, key=abs) if one * other > 0 else one + other
        least, most = sorted((shared, one + other))
        if not least <= merged[line] - old[line] <= most:
            return True
    return False


class _Edit:
    """What one person did to the old lines, by their numbers."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self._old = old
        pairs = list(_pairs(old, new))
        # A line that they removed is not here.
        self.became = {was: new[now] for was, now in pairs}
        edges = pairwise([(-1, -1), *pairs, (len(old), len(new))])
        self.added = {was + 1: new[now + 1 : end] for (was, now), (_, end) in edges}

    def changes(self, at: int) -> bool:
        return 0 <= at < len(self._old) and self.became.get(at) != self._old[at]


def _added_before(at: int, edits: list[_Edit]) -> list[str]:
    """Each person's new lines stay next to the line that they reworded."""
    in_order = sorted(edits, key=lambda edit: edit.changes(at) - edit.changes(at - 1))
    first, second = (edit.added.get(at, []) for edit in in_order)
    shorter, longer = sorted((first, second), key=len)
    repeated = shorter in (longer[: len(shorter)], longer[len(longer) - len(shorter) :])
    return longer if repeated else first + second


def _is_blank(line: str) -> bool:
    return not line.strip()


def _pairs(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Where each line has gone, whether it was left alone or reworded."""
    start, new_start, letters = 0, 0, 0
    for end, new_end, size in Matcher(_is_blank).runs(old, new):
        were, are = range(start, end), range(new_start, new_end)
        is_small = 1 < len(were) * len(are) <= MOST_PAIRS
        letters += (
            sum(len(old[a]) + len(new[b]) + 20 for a, b in product(were, are)) if is_small else 0
        )
        if is_small and letters <= MOST_LETTERS:
            likeness = {(a, b): _likeness(old[a], new[b]) for a, b in product(were, are)}
            yield from _most_alike(were, are, likeness)
        else:
            yield from zip(were, are, strict=False)
        start, new_start = end + size, new_end + size
        yield from zip(range(end, start), range(new_end, new_start), strict=True)


def _most_alike(
    were: range, are: range, likeness: dict[tuple[int, int], float]
) -> Iterator[tuple[int, int]]:
    if were and are:
        was, now = max(product(were, are), key=likeness.__getitem__)
        yield from _most_alike(range(were.start, was), range(are.start, now), likeness)
        yield was, now
        yield from _most_alike(range(was + 1, were.stop), range(now + 1, are.stop), likeness)


def _likeness(one: str, other: str) -> float:
    """Compares pairs of letters, as not every language has spaces. Blank lines score lowest."""
    if _is_blank(one) or _is_blank(other):
        return -1 if _is_blank(one) and _is_blank(other) else -2
    ones, others = (set(pairwise(f" {line} ".casefold())) for line in (one, other))
    return len(ones & others) / len(ones | others)
