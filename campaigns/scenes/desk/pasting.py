"""Reading a list that was typed or pasted, one clue to a line."""

import re
from dataclasses import replace

from rules.secret_text import Secret, split, weave

# A line's words, after any bullet, number or tick box.
_LINE = re.compile(
    r"^[^\S\n]*(?:(?:[-*+–—]|[0-9]{1,3}[.)])(?:[^\S\n]+|$)|[•◦▪·☐][^\S\n]*)?"
    r"(?:\[[ xX]\](?:[^\S\n]+|$))?(.*)",
    re.MULTILINE,
)


def one_to_a_line(text: str) -> list[str]:
    """A secret stays whole, however many lines it has, and goes with the line that it follows."""
    open_text, secrets = split(text)
    lines = [line for line in _LINE.finditer(open_text) if line[1].strip()]
    if not lines:
        return []
    held: list[list[Secret]] = [[] for _ in lines]
    for secret in secrets:
        stands_alone = secret.text.endswith("\n")
        index = max(0, sum(line.start() + stands_alone <= secret.at for line in lines) - 1)
        words, start = lines[index][1].rstrip(), lines[index].start(1)
        if stands_alone:
            held[index].append(replace(secret, at=len(words), text=f"\n\n{secret.core}"))
        else:
            held[index].append(replace(secret, at=min(max(0, secret.at - start), len(words))))
    return [weave(line[1].rstrip(), own) for line, own in zip(lines, held, strict=True)]
