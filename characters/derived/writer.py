"""How a change to a Character is written, without this app knowing about the log."""

from typing import Any, Protocol, TypeVar

from django.db import models

from characters.models import Character, Recorded
from rules.resolvers.periods import Period

NewRow = TypeVar("NewRow", bound=Recorded)


class Writer(Protocol):
    def create(self, row: NewRow) -> NewRow: ...

    def update(self, row: models.Model, **values: Any) -> None: ...

    def reset(self, row: models.Model, **values: Any) -> None: ...

    def lower(self, row: models.Model, column: str, *, by: int) -> None: ...

    def note_end(self, character: Character, period: Period) -> None: ...

    def archive(self, row: Recorded) -> None: ...
