"""Turning fired effect rows into changes to the table, and the effects that all rulesets share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from campaigns.engine.cards.reminders import remind
from campaigns.engine.lines import Line
from campaigns.engine.registry import Registry
from campaigns.engine.runner.play import Play
from campaigns.models import Campaign, CastMember
from characters.derived.conditions import Affliction, remove_conditions
from rules.models import REFERRED, EffectEntry
from rules.resolvers.effects import FieldKind, Fired, Lasting, Source
from rules.resolvers.effects.verbs.common import ApplyCondition, Remind, RemoveCondition


@dataclass(frozen=True)
class Effect(ABC):
    """One fired row, reaching one Character. A ruleset's subclass adds what its own verbs need."""

    play: Play
    holder: CastMember
    target: CastMember
    fired: Fired

    def carry_out(self) -> None:
        handler_of(self.play.campaign, type(self.fired.change))(self.fired.change, self)

    @abstractmethod
    def leave(self, what: Affliction) -> None:
        """Leave this on the target for as long as the ruleset has it last, and say so."""

    def tell(self, what: str, *details: str, of: CastMember | None = None) -> None:
        member = of or self.target
        self.play.log(Line(member.shown_name, what, details=details, minor=True), about=[member])

    @property
    def cause(self) -> str:
        return "" if self.holder.hidden else self.fired.source.name

    def as_felt(self, source: Source) -> Source:
        """What a hidden Character puts on another is renamed, so as not to betray them."""
        unseen = self.holder.hidden and self.target != self.holder
        return replace(source, name="Something unseen") if unseen else source

    def condition(self, uuid: str) -> EffectEntry | None:
        """None if it was deleted after the row was copied to the table."""
        model = REFERRED[self.play.campaign.ruleset][FieldKind.CONDITION]
        return self.play.state.library.find(model, uuid, self.fired.source.pack)


Handler = Callable[[Any, Any], None]
H = TypeVar("H", bound=Handler)
_HANDLERS: Registry[Handler] = Registry()


def carries_out(kind: type) -> Callable[[H], H]:
    """Marks the function that takes a change of this kind, or of a subclass, and its Effect."""

    def register(handler: H) -> H:
        _HANDLERS.offer(_name(kind), handler, decorated=handler)
        return handler

    return register


def handler_of(campaign: Campaign, kind: type) -> Handler:
    handlers = _HANDLERS.at(campaign)
    for name in map(_name, kind.__mro__):
        if name in handlers:
            return handlers[name]
    raise NotImplementedError(f"Nothing carries out {_name(kind)}.")


def _name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


@carries_out(Lasting)
def _lasting(change: Lasting, effect: Effect) -> None:
    effect.leave(effect.as_felt(change.source))


@carries_out(ApplyCondition)
def _apply(change: ApplyCondition, effect: Effect) -> None:
    if condition := effect.condition(change.condition):
        effect.leave(condition)


@carries_out(RemoveCondition)
def _remove(change: RemoveCondition, effect: Effect) -> None:
    condition, state = effect.condition(change.condition), effect.play.state
    sheet = state.ruleset.sheet(state, effect.target)
    if condition and remove_conditions(effect.play, sheet, keys={condition.key}):
        effect.tell(f"is rid of {condition.name}")


@carries_out(Remind)
def _remind(change: Remind, effect: Effect) -> None:
    remind(effect.play, effect.holder, effect.fired.source.name, change.text)
