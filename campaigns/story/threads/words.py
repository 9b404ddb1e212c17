"""A line's words as a thread holds them: short, plain and on one line."""

from django.utils.text import Truncator

from rules import limits


def shortened(text: str, length: int = limits.THREAD) -> str:
    """Truncator counts no accents, and a column does."""
    return Truncator(" ".join(text.split())).chars(length)[:length]
