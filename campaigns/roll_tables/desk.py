"""A Scene's tables on the Director's desk: typed there, or kept in a note.

An item holds its table's name and die, so that drawing the desk reads no note.
"""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.urls import reverse

from campaigns.engine.projection.buttons import asks, links
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import WritingField
from campaigns.engine.runner.forms import EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import whole_number
from campaigns.models import DeskItem
from campaigns.models.desk import DeskKind
from campaigns.models.journal import Audience
from campaigns.roll_tables.commands import RealDiceForm, roll_and_tell
from campaigns.roll_tables.links import Links
from campaigns.roll_tables.sources import Source, Sources
from campaigns.scenes.desk import places
from campaigns.scenes.desk.forms import ItemField, PlaceForm
from campaigns.scenes.desk.kinds import Face, desk_kind
from campaigns.scenes.desk.places import Place
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.reading import readable
from rules import limits
from rules.roll_tables.faults import faults_of
from rules.roll_tables.finding import Found

_LONGEST_NAME = 100
_USUAL_DICE = (*(f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)), "2d6", "d66")
# Every table has a die or a list's number, so most notes need not be parsed.
_MAY_HAVE_A_TABLE = re.compile(r"[dｄ] ?[\d%]|\d[.)]\s", re.IGNORECASE)
_STARTS_WITH_A_NUMBER = re.compile(r"[\W_]*\d")
# The picker parses this many notes, those saved last. Of any other it offers the first table.
NOTES_READ = 25


class TableField(WritingField):
    """A numbered list or a table. Plain lines are numbered."""

    def __init__(self, *, required: bool) -> None:
        hint = "One result to a line, or a table pasted from a book or a spreadsheet."
        super().__init__(
            label="Results", help_text=hint, required=required, rows=7, max_length=limits.NOTES
        )

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        if not text or _typed(text):
            return text
        lines = [line.strip().removeprefix("- ") for line in text.splitlines() if line.strip()]
        # Lines that have their ranges lack only the die.
        may_have_ranges = 2 * sum(bool(_STARTS_WITH_A_NUMBER.match(e)) for e in lines) >= len(lines)
        for die in (f"d{len(lines)}", *_USUAL_DICE) if may_have_ranges else ():
            if (found := _typed(f"{die}\n{text}")) and not faults_of(found.table):
                return f"{die}\n{text}"
        numbered = "\n".join(f"{number}. {line}" for number, line in enumerate(lines, start=1))
        if _typed(f"d{len(lines)}\n{text}") or "|" in lines[0] or not _typed(numbered):
            raise forms.ValidationError(
                "That has no table to roll on. Type two results or more, one to a line. "
                "If they begin with numbers, put their die, such as d6, on the first line."
            )
        return numbered


def _typed(text: str) -> Found | None:
    return next(iter(Source("", (text,)).tables), None)


def _titled(source: Source | None) -> dict[str, Found]:
    """A note's tables, each under a name of its own. A list inside another is not one."""
    if source is None:
        return {}
    tables: dict[str, Found] = {}
    for found in (each for each in source.tables if not each.is_inner):
        name = title = (found.table.title or source.title)[:_LONGEST_NAME]
        number = 1
        while name in tables:
            number += 1
            name = f"{title} ({number})"
        tables[name] = found
    return tables


def _in_note(source: Source | None, name: str) -> Found | None:
    """A note's only table is found even after its heading has been reworded."""
    tables = _titled(source)
    return tables.get(name) or (tables.popitem()[1] if len(tables) == 1 else None)


class AddTableForm(PlaceForm):
    heading = "A table for this Scene"
    submits = (Submit("Put it on the desk"),)

    from_note = forms.CharField(label="One from your notes", required=False, widget=forms.Select)
    name = forms.CharField(label="Or type one: its name", required=False, max_length=_LONGEST_NAME)
    text = TableField(required=False)

    def draw(self) -> None:
        sources = Sources(Names(self.state, self.viewer))
        notes = readable(self.state.campaign.pk, self.viewer).exclude(audience=Audience.PRIVATE)
        rows = notes.filter(binned=False).order_by("-saved_at", "-pk")
        likely = [
            (title, pk)
            for pk, title, text, secrets in rows.values_list("pk", "title", "text", "secrets")
            if _MAY_HAVE_A_TABLE.search(f"{text} {secrets}")
        ]
        groups = []
        for title, pk in sorted(likely[:NOTES_READ]):
            tables = _titled(sources.source("note", pk)).items()
            groups.append(
                (title, [(f"{pk}:{n}", f"{n} · {e.table.die.formula}") for n, e in tables])
            )
        older = [(f"{pk}:", title) for title, pk in sorted(likely[NOTES_READ:])]
        groups.append(("The first table in an older note", older))
        field = self.fields["from_note"]
        field.widget.choices = [("", "None"), *(group for group in groups if group[1])]
        field.help_text = "Notes marked “Only me” are not offered."

    def clean(self) -> None:
        self.not_both("from_note", "text", "Pick a table or type one, but not both.")
        if not (self.errors or self.cleaned_data["from_note"] or self.cleaned_data["text"]):
            self.add_error("text", "Pick a table from your notes, or type one here.")


@command(AddTableForm, director_only=True)
def add_desk_table(play: Play, *, place: Place, from_note: str, name: str, text: str) -> None:
    if found := _typed(text):
        name = name or found.table.title[:_LONGEST_NAME] or "A table"
        columns: dict[str, Any] = {"text": text}
    else:
        pk, _, name = from_note.partition(":")
        sources = Sources(Names(play.state, play.viewer))
        source = sources.source("note", whole_number(pk) or 0)
        tables = _titled(source) if source and not source.is_private else {}
        name = name or next(iter(tables), "")
        found = tables.get(name)
        columns = {"note_id": int(pk)} if found else {}
    if found is None:
        raise Refusal("That note has no such table now.")
    places.add(play, place, DeskKind.TABLE, heading=name, roll=_about(found), **columns)
    log_prep(play, f"lays out the table “{name}” for {place.title}")


def _about(found: Found) -> dict[str, str]:
    return {"die": found.table.die.formula, "faults": " ".join(faults_of(found.table))}


class EditTableForm(EditForm):
    heading = "Edit the table"

    item = ItemField(DeskKind.TABLE)
    name = forms.CharField(max_length=_LONGEST_NAME)
    text = TableField(required=True)

    def current(self) -> dict[str, Any]:
        item = self.row("item")
        if item.note_id:
            raise Refusal("That table is kept in a note. Edit it there.")
        return {"name": item.heading, "text": item.text}


@command(EditTableForm, director_only=True)
def edit_desk_table(play: Play, *, item: DeskItem, edits: dict[str, str]) -> None:
    if found := _typed(edits.get("text", "")):
        play.update(item, text=edits["text"], roll=_about(found))
    play.update(item, heading=edits.get("name", item.heading))
    if play.changes:
        log_prep(play, f"changes the table “{item.heading}” on the desk")


class RollDeskTableForm(RealDiceForm):
    item = ItemField(DeskKind.TABLE)


@command(RollDeskTableForm, director_only=True)
def roll_desk_table(play: Play, *, item: DeskItem, **how: Any) -> None:
    """A table in a note is rolled as the note has it now."""
    linking = Links(play.state, play.viewer)
    kind, pk = ("note", item.note_id) if item.note_id else ("desk", item.pk)
    source = linking.own.source(kind, pk)
    found = _in_note(source, item.heading) if item.note_id else _typed(item.text)
    if found is None:
        raise Stale(f"“{item.heading}” is no longer in its note. Put it on the desk again.")
    play.update(item, roll=_about(found))
    places.use(play, item)
    roll_and_tell(play, linking, kind, pk, found, **how)


@dataclass(frozen=True)
class TableView:
    die: str
    faults: str


@desk_kind(
    DeskKind.TABLE, "campaigns/roll_tables/desk_item.html", add_label="Table", add="add_desk_table"
)
def _table(state: TableState, viewer: Viewer, item: DeskItem) -> Face:
    real_dice = asks("Roll with real dice…", "roll_desk_table", "", item=item.pk)
    if item.note_id:
        address = reverse("journal_note", args=[state.campaign.pk, item.note_id])
        opening = links("Open its note", address, css="")
    else:
        opening = asks("Edit", "edit_desk_table", "", item=item.pk)
    view = TableView(str(item.roll.get("die", "")), str(item.roll.get("faults", "")))
    return Face(item.heading, view, (real_dice, opening))
