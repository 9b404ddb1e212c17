"""A Task's card, which freezes the phase, the target and the reading of 2d12."""

from dataclasses import dataclass
from typing import Annotated

from campaigns.engine.facts import Facts
from rules.resolvers.d12.tasks import Task
from rules.typed_json import Number, id_of


@dataclass(frozen=True, kw_only=True)
class DealtTask(Facts):
    task: Task
    reason: str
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
