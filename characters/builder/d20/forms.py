from collections.abc import Iterator

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField
from campaigns.engine.state import TableState
from characters.builder import forms as shared
from characters.builder.forms import StepForm, being_built
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item
from rules.models.d20 import Equipment, Species


class BeginForm(shared.BeginForm):
    preface = "characters/builder/d20/quick_lead.html"


class SpeciesForm(StepForm):
    species = RowField(choices.offered(Species), missing=choices.NOT_OFFERED)


class PackItemForm(StepForm):
    equipment = RowField(choices.offered(Equipment), missing=choices.NOT_OFFERED)


def _packed(state: TableState, viewer: Viewer) -> Iterator[tuple[Item, str]]:
    for member, _ in being_built(state, viewer):
        yield from ((item, "") for item in sheet_of(state, state.member(member.pk)).dossier.items)


class UnpackItemForm(StepForm):
    item = RowField(_packed, missing="That is no longer among their Equipment.")
