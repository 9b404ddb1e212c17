"""What a row can name."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.models import REFERRED, Pack
from rules.resolvers.effects import FieldKind


class Referable(NamedTuple):
    kind: FieldKind
    uuid: str
    name: str
    retired: bool = False  # Then it is offered only to a row that names it already.


def references_in(packs: Iterable[Pack | int]) -> tuple[Referable, ...]:
    """A Pack and its copy share UUIDs, and each is offered once."""
    found = {
        (kind, uuid): Referable(kind, str(uuid), name, retired)
        for referred in REFERRED.values()
        for kind, model in referred.items()
        for uuid, name, retired in model.objects.filter(pack__in=packs)
        .order_by("name")
        .values_list("uuid", "name", "retired")
    }
    return tuple(found.values())
