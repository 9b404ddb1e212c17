"""Faces of real dice, as people type them."""

import re
from collections.abc import Sequence


class DiceError(ValueError):
    """Dice that cannot be used. The message is for the person who typed them."""


def parse_faces(text: str) -> tuple[int, ...]:
    """Read `6 17 11`. Commas and semicolons separate too, as a phone's keypad may lack a space."""
    words = [word for word in re.split(r"[\s,;]+", text) if word]
    for word in words:
        if not (word.isdecimal() and len(word) <= 6):
            raise DiceError(f"“{word[:20]}” is not a die's face. Type whole numbers, like 6 17 11.")
    if text.strip() and not words:
        raise DiceError("Type the dice as whole numbers, like 6 17 11.")
    return tuple(int(word) for word in words)


def check_faces(faces: Sequence[int], *, count: int, sides: int) -> None:
    for face in faces:
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} shows 1 to {sides}, not {face}.")
    if len(faces) != count:
        dice = "1 die" if count == 1 else f"{count} dice"
        raise DiceError(f"This roll takes {dice}, not {len(faces)}.")
