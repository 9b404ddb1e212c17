"""A Task's card, which freezes the phase, the target and the reading of 2d12."""

from typing import Any

from campaigns.engine.cards.dealing import deal
from campaigns.engine.runner.play import Play
from campaigns.models import Card, CastMember
from rules.resolvers.d12.tasks import Task


def deal_task(
    play: Play,
    member: CastMember,
    task: Task,
    reason: str,
    *,
    averts: int | None,
    unhelped: bool,
    **card: Any,
) -> None:
    """`averts` is the id of the consequence that it is for, if any."""
    frozen = {"phase": task.phase.value, "target": task.target, "add": task.add}
    facts = {"title": "Task", "task": frozen, "reason": reason, "unhelped": unhelped}
    deal(play, "task", member, facts | {"averts": averts}, **card)


def task_on(card: Card, help: str = "") -> Task:
    return Task(**card.facts["task"], help=help)
