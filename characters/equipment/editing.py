"""Changing an item that was made up at the table. A catalogue item is edited in its Pack."""

from collections.abc import Iterator
from typing import Any

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import EditForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from characters.derived.d20.inventory import STOWED
from characters.equipment.catalogue import DETAILS, MadeUpForm, hands_needed
from characters.equipment.holding import described, holder_of, tell
from characters.models.d20 import Item


def _made_up(state: TableState, viewer: Viewer) -> Iterator[tuple[Item, str]]:
    return ((item, "") for item in state.rows(Item) if item.improvised)


class EditItemForm(MadeUpForm, EditForm):
    item = RowField(_made_up, missing="That item is gone, or is edited in its Pack.")

    def prepare(self) -> None:
        super().prepare()
        self.heading = f"Edit {described(self.state, self.row('item')).name}"

    def current(self) -> dict[str, Any]:
        entry = described(self.state, self.row("item")).entry
        values = {name: getattr(entry, name) for name in ("name", *DETAILS)}
        # Left blank, the hands follow the edit: a trinket that becomes a weapon takes one.
        return values | ({"hands": ""} if entry.hands == hands_needed(entry) else {})

    def clean(self) -> None:
        super().clean()
        if not self.errors and (edits := super().arguments()["edits"]):
            self.cleaned_data["values"] = self.improvised(self.current() | edits)

    def arguments(self) -> dict[str, Any]:
        return {"item": self.cleaned_data["item"], "values": self.cleaned_data.get("values")}


@command(EditItemForm, director_only=True)
def edit_item(play: Play, *, item: Item, values: dict[str, Any] | None) -> None:
    if values is None:
        return
    was = described(play.state, item).name
    play.update(item, improvised=values, **({} if values["hands"] else STOWED))
    renamed = () if was == values["name"] else (f"It is now {values['name']}.",)
    if holder := holder_of(play.state, item):
        tell(
            play,
            holder,
            f"has {was} edited",
            details=renamed,
            seen=item.for_sale,
            minor=True,
            chore=True,
        )
    else:
        play.log(Line(play.seat.name, f"edits {was}", details=renamed, minor=True, chore=True))
