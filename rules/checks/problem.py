from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.models import Entry

# A field's name and what is wrong with it.
Fault = tuple[str, str]
# The members of an entry's lists, saved or not, by field.
Related = Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Problem:
    entry: Entry
    field: str
    message: str

    def __str__(self) -> str:
        kind = str(self.entry._meta.verbose_name)
        return f"{kind[0].upper()}{kind[1:]} “{self.entry.name}”: {self.message}"
