"""Choosing an entry of the Packs by name, with the chosen one's card shown beneath."""

from collections.abc import Collection, Mapping
from typing import Any

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.choices import offered
from campaigns.engine.runner.fields import Chips, RowField
from campaigns.engine.state import TableState
from rules.cards import EntryCard
from rules.models import Entry


class EntryChips(Chips):
    template_name = "campaigns/engine/forms/entry_chips.html"
    cards: Mapping[str, EntryCard] = {}

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        return option | {"card": self.cards.get(value)}


class EntryField(RowField):
    widget: Any = EntryChips

    def __init__(self, model: type[Entry], **options: Any) -> None:
        missing = "That is not in this table's Packs."
        super().__init__(offered(model), missing=missing, **options)
        self.error_messages["required"] = "Choose one."

    def offer(self, state: TableState, viewer: Viewer, chosen: Collection[str] = ()) -> None:
        super().offer(state, viewer, chosen)
        self.widget.cards = {pk: state.library.card(entry) for pk, entry in self.rows.items()}
