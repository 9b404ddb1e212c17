"""A Task's card, which freezes the phase, the target and the reading of 2d12."""

from dataclasses import dataclass
from typing import Annotated

from campaigns.engine.cards.groups import CalledFacts
from rules.resolvers.d12.tasks import Task
from rules.typed_json import UNLESS_BLANK, Number, id_of


@dataclass(frozen=True, kw_only=True)
class DealtTask(CalledFacts):
    task: Task
    # The consequence that it is for, if any.
    averts: Annotated[Number, id_of("campaigns.consequence")] | None = None


@dataclass(frozen=True, kw_only=True)
class TaskFacts(DealtTask):
    kind = "task"

    unhelped: bool


@dataclass(frozen=True, kw_only=True)
class ClaimFacts(DealtTask):
    kind = "claim"

    # The name of the Skill or Tactic.
    help: str
    # The group roll that a vetoed Task goes back into.
    group: Annotated[Number | None, UNLESS_BLANK] = None
