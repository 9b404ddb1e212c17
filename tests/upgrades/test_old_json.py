"""What a release stored in JSON columns is read as today's types, and keeps its keys."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from campaigns.engine.portable.moving import moved
from campaigns.engine.portable.tables import held_in, label_of, tables
from campaigns.engine.projection.cards import FACTS
from campaigns.models import Campaign, Card
from rules.typed_json import to_json

FILES = sorted(Path(__file__).parents[1].glob("**/kept/**/*-*.zip"))


def rows(file, model):
    with ZipFile(file) as archive:
        name = f"rows/{label_of(model)}.jsonl"
        lines = archive.read(name).splitlines() if name in archive.namelist() else ()
    return [json.loads(line) for line in lines]


class Shift:
    def __init__(self, ruleset, row, by):
        self.ruleset, self.row, self.by = ruleset, row, by

    def id(self, model, old):
        return old + self.by

    def picture(self, name):
        return name


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_move_changes_ids_and_nothing_else(file):
    ruleset, changed = rows(file, Campaign)[0]["ruleset"], 0
    for model in tables():
        for row in rows(file, model):
            for name, kind in held_in(model).items():
                if (stored := row.get(name)) is not None:
                    away = moved(kind, stored, Shift(ruleset, row, 1000))
                    assert moved(kind, away, Shift(ruleset, row, -1000)) == stored
                    changed += away != stored
    assert changed


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_card_is_written_as_it_was_stored(file):
    kinds = FACTS.at(Campaign(ruleset=rows(file, Campaign)[0]["ruleset"]))
    cards = [Card(kind=row["kind"], facts=row["facts"]) for row in rows(file, Card)]
    assert cards
    for card in cards:
        assert keeps(card.facts, to_json(kinds[card.kind].on(card)))


def keeps(old, new):
    """Keys may have been added since."""
    if isinstance(old, dict):
        return all(key in new and keeps(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(keeps, old, new))
    return old == new
