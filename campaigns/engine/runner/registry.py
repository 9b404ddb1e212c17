"""The commands, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.urls import reverse

from campaigns.engine.registry import Registry
from campaigns.engine.runner.forms import CommandForm
from campaigns.models import Event

Act = TypeVar("Act", bound=Callable[..., None])


@dataclass(frozen=True)
class Command:
    name: str
    form: type[CommandForm]
    act: Callable[..., None]
    director_only: bool
    undoable: bool
    anonymous: bool
    then: Callable[[Event], str] | None


COMMANDS: Registry[Command] = Registry()


def to_the_table(event: Event) -> str:
    return reverse("table", args=[event.campaign_id])


def command(
    form: type[CommandForm],
    *,
    director_only: bool = False,
    undoable: bool = True,
    anonymous: bool = False,
    then: Callable[[Event], str] | None = None,
) -> Callable[[Act], Act]:
    """Serve `act(play, **cleaned fields)` at `/tables/<id>/do/<its name>/`.

    `then` gives the address that the browser goes to afterwards. It is worked out from the Event,
    so that a retry is answered as the first try was.
    """

    def register(act: Act) -> Act:
        name = act.__name__
        made = Command(name, form, act, director_only, undoable, anonymous, then)
        COMMANDS.offer(name, made, decorated=act)
        return act

    return register
