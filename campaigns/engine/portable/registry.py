"""The declarations. Foreign keys and plain columns need none."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db.models import Model, Q

from campaigns.engine.portable.shapes import Misfit, Mover, Shape
from campaigns.engine.projection.viewer import Viewer

Table = type[Model]
# Given whoever is exporting, the rows that they may not read.
Private = Callable[[Viewer], Q]

SHAPES: dict[Table, dict[str, Shape]] = defaultdict(dict)
LEFT_BEHIND: dict[Table, set[str]] = defaultdict(set)
# Every model that names a Seat is here. None means that Directors may read all of it.
PRIVATE: dict[Table, Private | None] = {}
# By ruleset and kind. A kind that every table has is under "".
CARD_FACTS: dict[tuple[str, str], Shape] = {}


def holds(model: Table, **shapes: Shape) -> None:
    """For every JSON column, and for any other with an id or a picture's name in it."""
    SHAPES[model] |= shapes


def leaves_behind(model: Table, *columns: str) -> None:
    """They are in no file, and get their defaults on import."""
    LEFT_BEHIND[model] |= set(columns)


def keeps_private(model: Table, hidden_from: Private) -> None:
    """Rows that depend on those left out are left out with them."""
    PRIVATE[model] = hidden_from


def open_to_directors(*models: Table) -> None:
    PRIVATE.update(dict.fromkeys(models))


def cards_hold(ruleset: str, **kinds: Shape) -> None:
    CARD_FACTS.update({(ruleset, kind): shape for kind, shape in kinds.items()})


def card_facts(value: Any, mover: Mover) -> Any:
    kind = str(mover.row.get("kind"))
    if shape := CARD_FACTS.get((mover.ruleset, kind)) or CARD_FACTS.get(("", kind)):
        return shape(value, mover)
    raise Misfit(f"belongs to a “{kind[:40]}” card, and no shape is declared for those")
