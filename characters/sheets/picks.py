"""An entry of the Packs, offered to a Character."""

from dataclasses import dataclass

from campaigns.engine.projection.buttons import Button
from rules.cards import EntryCard


@dataclass(frozen=True)
class Pick:
    """An entry that can be chosen. Drawn by `characters/builder/pick.html`."""

    id: str
    card: EntryCard
    summary: str = ""
    tag: str = ""
    held: bool = False
    # Why it cannot be chosen, or if it is held, why it cannot be kept.
    lock: str = ""
    button: Button | None = None
    # Rarer actions, shown once the card is opened.
    more: tuple[Button, ...] = ()
    # What comes with it, such as a Species' Abilities.
    parts: tuple[EntryCard, ...] = ()
