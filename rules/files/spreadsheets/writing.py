"""A Pack's Equipment or Skills as a sheet, and the templates to start one from."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.files.contents import spelled_out
from rules.files.spreadsheets.cells import write_cell
from rules.files.spreadsheets.columns import COLUMNS, headings
from rules.files.spreadsheets.csv_format import write_csv
from rules.files.spreadsheets.xlsx_format import write_xlsx
from rules.files.values import fields_of, titled, words_of
from rules.models import Entry, Equipment, Pack, Skill

# By file name.
SHEETS: dict[str, type[Entry]] = {
    "equipment.xlsx": Equipment,
    "equipment.csv": Equipment,
    "skills.xlsx": Skill,
    "skills.csv": Skill,
}
_EXAMPLES: dict[type[Entry], list[dict[str, Any]]] = {
    Equipment: [
        {
            "name": "Example halberd",
            "rarity": "uncommon",
            "hands": 2,
            "damage": 3,
            "damage_type": "physical",
            "affinity": "muscle",
            "range": "melee",
            "description": "Replace these rows with your own.",
        },
        {"name": "Example locket", "hands": 0, "description": "Only the name is required."},
    ],
    Skill: [
        {
            "name": "Example lunge",
            "method": "Example fencing",
            "rank": 1,
            "kind": "action",
            "xp_cost": 2,
            "sp_cost": 1,
            "limit": 1,
            "limit_per": "scene",
            "target": "enemy",
            "range": "nearby",
            "roll": "attack",
            "roll_talent": "focus",
            "description": "Replace these rows with your own.",
        },
        {
            "name": "Example poise",
            "method": "Example fencing",
            "rank": 2,
            "kind": "trait",
            "requires_skills": ["Example lunge"],
            "description": "Blank costs become the usual ones.",
        },
    ],
}


def write_sheet(pack: Pack, sheet: str) -> bytes:
    """Retired entries are left out."""
    return _write(sheet, (each for each in spelled_out(pack)[SHEETS[sheet]] if not each["retired"]))


def write_template(sheet: str) -> bytes:
    return _write(sheet, _EXAMPLES[SHEETS[sheet]])


def _write(sheet: str, entries: Iterable[Mapping[str, Any]]) -> bytes:
    model = SHEETS[sheet]
    fields = [fields_of(model)[name] for name in COLUMNS[model]]
    rows = [[write_cell(field, each.get(field.name)) for field in fields] for each in entries]
    if sheet.endswith(".csv"):
        return write_csv([headings(model), *rows])
    choices = {
        heading: [titled(word) for word in words_of(field).values()]
        for heading, field in zip(headings(model), fields, strict=True)
        if words_of(field)
    }
    return write_xlsx(str(model._meta.verbose_name_plural), [headings(model), *rows], choices)
