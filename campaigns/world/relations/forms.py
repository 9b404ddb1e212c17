from collections.abc import Iterator
from enum import StrEnum
from typing import Any, cast

from django import forms

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import Chips, RowField, TickField, holds_no_secret
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.refusals import Forbidden
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import whole_number
from campaigns.models import Relation
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.picking import SubjectField, SubjectForm
from campaigns.world.relations.reading import Tie, may_change, tie_of, ties


class Way(StrEnum):
    ONWARDS = "onwards"
    BACKWARDS = "backwards"
    MUTUAL = "mutual"


class WordsField(forms.CharField):
    default_validators = [holds_no_secret]

    def __init__(self) -> None:
        attrs = {"placeholder": "owes, hunts, is the sister of", "autocapitalize": "none"}
        super().__init__(label="Relation", max_length=60, widget=forms.TextInput(attrs))


class WayField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(label="Which way", widget=Chips, initial=Way.ONWARDS.value, required=False)

    def between(self, one: str, other: str) -> None:
        labels = (f"From {one} to {other}", f"From {other} to {one}", "Both ways")
        self.choices = [(way.value, label) for way, label in zip(Way, labels, strict=True)]


class AddRelationForm(SubjectForm):
    submits = (Submit("Add it"),)
    director_fields = ("known",)

    page = SubjectField(widget=forms.HiddenInput)
    words = WordsField()
    other = SubjectField(label="Whom or what")
    way = WayField()
    known = TickField(label="The Players know this", help_text="Otherwise it is secret.")

    def prepare(self) -> None:
        name = self.names.name(self.subject("page"))
        self.heading = f"A relation of {name}"
        self.lede = "" if self.viewer.is_director else "The whole table will see it."
        cast(WayField, self.fields["way"]).between(name, "the other")


def _seen(state: TableState, viewer: Viewer) -> Iterator[tuple[Relation, str]]:
    rows = Relation.objects.filter(campaign=state.table_id)
    yield from ((tie.row, tie.row.words) for tie in ties(Names(state, viewer), rows))


class RelationField(RowField):
    def __init__(self) -> None:
        super().__init__(_seen, missing="That relation is no longer there.")

    def get(self, pk: str) -> Relation | None:
        """One query, where the field would otherwise read through them all."""
        rows = Relation.objects.filter(campaign=self._state.table_id, pk=whole_number(pk) or 0)
        return next((tie.row for tie in ties(Names(self._state, self._viewer), rows)), None)


class RelationForm(CommandForm):
    """The command gets the relation as a `Tie`."""

    heading = "This relation"

    relation = RelationField()

    def prepare(self) -> None:
        self.names = Names(self.state, self.viewer)
        self.tie = cast(Tie, tie_of(self.names, self.row("relation")))
        if not may_change(self.viewer, self.tie.row):
            director = self.state.ruleset.director
            raise Forbidden(f"Only whoever added this relation, or a {director}, can change it.")
        self.lede = f"{self.tie.sentence(self.names)}."

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"relation": self.tie}


class RemoveRelationForm(RelationForm):
    heading = "Remove this relation?"
    submits = (Submit("Remove it", style="btn-danger"),)


class EditRelationForm(RelationForm, EditForm):
    heading = "Reword this relation"

    words = WordsField()
    way = WayField()

    def prepare(self) -> None:
        super().prepare()
        ends = map(self.names.name, (self.tie.source, self.tie.target))
        cast(WayField, self.fields["way"]).between(*ends)

    def current(self) -> dict[str, Any]:
        row = self.tie.row
        return {"words": row.words, "way": (Way.MUTUAL if row.mutual else Way.ONWARDS).value}
