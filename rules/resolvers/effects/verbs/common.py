"""Verbs that mean the same in any ruleset. Each ruleset says in a subclass where they fit."""

from dataclasses import dataclass
from typing import Annotated

from rules.resolvers.effects.fields import Field, FieldKind
from rules.resolvers.effects.terms import To
from rules.resolvers.effects.verbs.base import Verb
from rules.resolvers.effects.words import Words


@dataclass(frozen=True)
class ApplyCondition(Verb):
    condition: Annotated[str, Field(FieldKind.CONDITION, "Condition")]
    helps = 0

    def phrase(self, words: Words) -> str:
        return f"{words.does('gain')} {words.name(self.condition, 'condition')}"


@dataclass(frozen=True)
class RemoveCondition(Verb):
    condition: Annotated[str, Field(FieldKind.CONDITION, "Condition")]
    helps = 0

    def phrase(self, words: Words) -> str:
        return f"{words.does('am', 'is')} rid of {words.name(self.condition, 'condition')}"


@dataclass(frozen=True)
class Remind(Verb):
    text: Annotated[str, Field(FieldKind.TEXT, "Reminder", most=200)]
    targets = frozenset({To.SELF})

    def phrase(self, words: Words) -> str:
        return f"remind {self.label.removeprefix('Remind ')}: “{self.text}”"
