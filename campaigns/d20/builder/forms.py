from collections.abc import Iterator

from campaigns.builder import forms as shared
from campaigns.builder.forms import StepForm, being_built
from campaigns.cast import choices
from campaigns.d20.state import sheet_of
from campaigns.projection.viewer import Viewer
from campaigns.runner.fields import RowField
from campaigns.state import TableState
from characters.models import Item
from rules.models import Equipment, Species


class BeginForm(shared.BeginForm):
    preface = "campaigns/d20/builder/quick_lead.html"


class SpeciesForm(StepForm):
    species = RowField(choices.offered(Species), missing=choices.NOT_OFFERED)


class PackItemForm(StepForm):
    equipment = RowField(choices.offered(Equipment), missing=choices.NOT_OFFERED)


def _packed(state: TableState, viewer: Viewer) -> Iterator[tuple[Item, str]]:
    for member, _ in being_built(state, viewer):
        yield from ((item, "") for item in sheet_of(state, state.member(member.pk)).dossier.items)


class UnpackItemForm(StepForm):
    item = RowField(_packed, missing="That is no longer among their Equipment.")
