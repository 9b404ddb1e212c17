"""What a ruleset supplies to the builder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial, update_wrapper
from typing import Any

from campaigns.models import CastMember
from campaigns.projection.buttons import Button
from campaigns.projection.panels import panel
from campaigns.projection.viewer import Viewer
from campaigns.runner.play import Play
from campaigns.state import TableState
from rules.cards import EntryCard
from rules.models import Entry


@dataclass(frozen=True)
class Step:
    name: str
    done: bool


@dataclass(frozen=True)
class Pick:
    """An entry that can be chosen. Drawn by `campaigns/builder/pick.html`."""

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


class Builder(ABC):
    step_names: tuple[str, ...]
    ready_made: type[Entry]

    @abstractmethod
    def steps(self, state: TableState, member: CastMember) -> tuple[Step, ...]:
        """Those with something to choose, or to give up."""

    @abstractmethod
    def so_far(self, state: TableState, member: CastMember) -> str:
        """How far they have got, for a waiting Director."""

    @abstractmethod
    def left_over(self, state: TableState, member: CastMember) -> str:
        """What becomes of whatever they have not spent or chosen, if there is any."""

    @abstractmethod
    def billing(self, ready_made: Any) -> str:
        """A word or two to set beside a ready-made Lead's name."""

    def legacy(self, state: TableState, seat_id: int) -> str:
        """What waits for the next Lead of a Player who has none."""
        return ""

    def unfit(self, state: TableState, member: CastMember) -> dict[str, str]:
        """Why they cannot take the stage yet, by the step that mends it."""
        return {}

    def finish(self, play: Play, member: CastMember) -> None:
        """Refuse a Lead who is not fit to take the stage."""
        reasons = self.unfit(play.state, member).values()
        play.rule(not reasons, " ".join(reasons))

    def step_after(self, state: TableState, member: CastMember, step: str) -> str:
        """After the last, any other that needs mending."""
        later = self.step_names[self.step_names.index(step) + 1 :]
        steps = [each.name for each in self.steps(state, member) if each.name in later]
        return next((name for name in (*steps, *self.unfit(state, member)) if name != step), "")


Project = Callable[[str, TableState, Viewer, int], Hashable]


def step_panels(step_names: tuple[str, ...], project: Project) -> None:
    """Each step is a page of its own, with one `builder` panel."""
    for step in step_names:
        panel("builder", f"builder_{step}")(update_wrapper(partial(project, step), project))
