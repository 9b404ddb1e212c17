"""A line's words as a thread holds them: short, plain and on one line."""

from dataclasses import replace

from django.utils.text import Truncator

from campaigns.engine.lines import Line
from rules import limits
from rules.secret_text import cut


def shortened(text: str, length: int = limits.THREAD) -> str:
    """Truncator counts no accents, and a column does."""
    return Truncator(" ".join(text.split())).chars(length)[:length]


def quoted(line: Line) -> str:
    """Its quote without Markdown's marks, and without any part that is kept secret."""
    return replace(line, quote=cut(line.quote)).words if line.markdown else line.quote
