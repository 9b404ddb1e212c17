"""What a ruleset supplies to the builder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial, update_wrapper
from typing import Any

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.registry import OnePerRuleset
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from rules.models import Entry


@dataclass(frozen=True)
class BuilderStep:
    name: str
    done: bool


class Builder(ABC):
    step_names: tuple[str, ...]
    ready_made: type[Entry]

    @abstractmethod
    def steps(self, state: TableState, member: CastMember) -> tuple[BuilderStep, ...]:
        """The steps that have something to choose, or to put back."""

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
        """The next step. After the last one, any other step that keeps the Lead off the stage."""
        later = self.step_names[self.step_names.index(step) + 1 :]
        steps = [each.name for each in self.steps(state, member) if each.name in later]
        return next((name for name in (*steps, *self.unfit(state, member)) if name != step), "")


BUILDERS: OnePerRuleset[Builder] = OnePerRuleset()

Project = Callable[[str, TableState, Viewer, int], Hashable]


def step_panels(template: str, step_names: tuple[str, ...], project: Project) -> None:
    """Each step is a page of its own, with one `builder` panel."""
    for step in step_names:
        panel(template, f"builder_{step}")(update_wrapper(partial(project, step), project))
