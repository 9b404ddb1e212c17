"""The declarations. Foreign keys and plain columns need none."""

from collections import defaultdict
from typing import Any

from django.db.models import Model

from campaigns.engine.portable.shapes import Misfit, Mover, Shape

Table = type[Model]

SHAPES: dict[Table, dict[str, Shape]] = defaultdict(dict)
# By ruleset and kind. A kind that every table has is under "".
CARD_FACTS: dict[tuple[str, str], Shape] = {}


def holds(model: Table, **shapes: Shape) -> None:
    """For every JSON column, and for any other with an id or a picture's name in it."""
    SHAPES[model] |= shapes


def cards_hold(ruleset: str, **kinds: Shape) -> None:
    CARD_FACTS.update({(ruleset, kind): shape for kind, shape in kinds.items()})


def card_facts(value: Any, mover: Mover) -> Any:
    kind = str(mover.row.get("kind"))
    if shape := CARD_FACTS.get((mover.ruleset, kind)) or CARD_FACTS.get(("", kind)):
        return shape(value, mover)
    raise Misfit(f"belongs to a “{kind[:40]}” card, and no shape is declared for those")
