"""Rolling a Task and telling the table, in any phase."""

from collections.abc import Sequence

from campaigns.engine.lines import Line, Throw, Tone
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.models import CastMember
from rules.resolvers.d12.tasks import SIDES, Task, TaskResult


def roll_task(
    play: Play,
    member: CastMember,
    task: Task,
    typed: Sequence[int] = (),
    *,
    what: str = "tries a Task",
    quote: str = "",
    secret: bool = False,
) -> TaskResult:
    """`typed` are real dice. The line reads "<name> <what>"."""
    if typed and not task.dice:
        raise Refusal(f"With {task.help} helping there is no roll. Leave the dice blank.")
    result = task.roll(play.throw(task.dice, typed, SIDES))
    added = task.add and task.dice > 1
    throw = Throw(
        result.dice,
        typed=bool(typed),
        label=f"{result.result}, " if added else "",
        needs=f"needs {task.target}",
        verdict="Success" if result.succeeded else "Failure",
        tone=Tone.SUCCESS if result.succeeded else Tone.FAILURE,
        sides=SIDES,
        summed=added,
        member=member.pk,
        talent=f"{task.phase.label} Task",
        odds=str(task.odds),
    )
    details = (*result.reasons, *play.on_behalf_of(member))
    line = Line(member.shown_name, what, quote, (throw,) if task.dice else (), details)
    with play.in_secret(secret):
        play.log(line, about=[member])
    return result
