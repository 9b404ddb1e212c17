"""Two edits of one text, put together line by line."""

from difflib import SequenceMatcher


def merge(base: str, mine: str, theirs: str) -> tuple[str, bool]:
    """The text, and whether both changed the same lines. Then it holds both, theirs first."""
    if base in (mine, theirs) or mine == theirs:
        return (theirs if mine == base else mine), False
    # The empty last line is one that all three share, so the loop takes in the tail.
    old, left, right = ([*text.splitlines(), ""] for text in (base, mine, theirs))
    in_left, in_right = _kept(old, left), _kept(old, right)
    lines: list[str] = []
    clashed, start, left_start, right_start = False, 0, 0, 0
    for at in sorted(in_left.keys() & in_right.keys()):
        part = _settle(
            old[start:at], left[left_start : in_left[at]], right[right_start : in_right[at]]
        )
        lines += [*part[0], old[at]]
        clashed |= part[1]
        start, left_start, right_start = at + 1, in_left[at] + 1, in_right[at] + 1
    return "\n".join(lines[:-1]), clashed


def _kept(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each line that was left alone has gone."""
    blocks = SequenceMatcher(None, old[:-1], new[:-1]).get_matching_blocks()
    kept = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    return kept | {len(old) - 1: len(new) - 1}


def _settle(old: list[str], mine: list[str], theirs: list[str]) -> tuple[list[str], bool]:
    if mine in (old, theirs):
        return theirs, False
    if theirs == old:
        return mine, False
    if len(old) == len(mine) == len(theirs) > 1:  # Neighbouring lines, each reworded.
        parts = [_settle([a], [b], [c]) for a, b, c in zip(old, mine, theirs, strict=True)]
        return [line for part, _ in parts for line in part], any(clash for _, clash in parts)
    return theirs + mine, bool(old)
