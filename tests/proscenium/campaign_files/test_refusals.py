"""A bad file is refused in words that name the cause, and changes nothing."""

import json
import os
from contextlib import suppress
from io import BytesIO

import pytest
from django.apps import apps
from django.conf import settings
from django.db import transaction
from hypothesis import given
from hypothesis import settings as fuzzing
from hypothesis import strategies as st
from PIL import Image

from proscenium.campaign_files.errors import CampaignFileError
from proscenium.campaign_files.importing import Import
from rules import limits
from tests.support.campaign_files import (
    Seated,
    exported,
    imported,
    parts,
    rows_in,
    with_manifest,
    with_rows,
    with_values,
    zipped,
)
from tests.support.sheets import upload

EVENT, CHARACTER, SEAT = "campaigns.event", "characters.character", "campaigns.seat"
CARD = "campaigns.card"


def everything():
    counts = [model._base_manager.count() for model in apps.get_models(include_auto_created=True)]
    return counts, sorted(each for each in settings.DATA_DIR.rglob("*") if each.suffix != ".lock")


def refusal(content):
    before = everything()
    try:
        Import(BytesIO(content), None).run()
    except CampaignFileError as refused:
        reason = str(refused)
    else:
        return "It was imported."
    assert everything() == before
    return reason


def with_part(content, starting, change):
    members = parts(content)
    name = next(name for name in members if name.startswith(starting))
    members[name] = change(members[name])
    return zipped({name: part for name, part in members.items() if part is not None})


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


def test_each_kind_of_bad_file_is_named(content):
    def value(label, **values):
        return with_values(content, label, **values)

    png, line = upload().read(), {"who": "Dee", "what": "rolls"}
    wide = upload(Image.new("RGB", (6001, 1)), "WEBP").read()
    for_nobody = {"title": "Fate roll", "reason": "", "target": 11, "rollers": {}}
    bad_defense = rows_in(content, CARD)[0]["facts"]
    bad_defense["volley"]["strikes"][0]["defenses"] = {"1": 2}
    cases = {
        "not a Proscenium campaign file": [b"", b"{}", zipped({"manifest.json": "{}"})],
        "cut short": [content[:-30], content[:2000]],
        "cannot be read": [
            flipped(content, content.index(b"packs/1.json") + 500),
            with_part(content, "rows/", lambda _: b"{\n"),
        ],
        "version 2, and this one reads 1": [with_manifest(content, version=2)],
        "no usable “version”": [with_manifest(content, version=each) for each in (0, "1", True)],
        "newer release of Proscenium: it holds": [
            with_rows(content, "campaigns.mood", [{"id": 1}]),
            with_rows(content, "accounts.user", [{"id": 1}]),
            value(SEAT, colour="red"),
        ],
        "a ruleset that this one does not have": [value("campaigns.campaign", ruleset="d6")],
        "which no campaign file does": [value(SEAT, link_hash="x"), value(EVENT, changes=[])],
        "names no Director": [with_manifest(content, director=2)],
        "exactly one campaign": [with_rows(content, "campaigns.campaign", [])],
        "is missing": [with_part(content, n, lambda _: None) for n in ("rows", "packs", "pic")],
        "name is missing": [with_rows(content, CHARACTER, [{"id": n} for n in (1, 2, 3)])],
        "has 0 of its": [with_part(content, "rows/", lambda _: b"")],
        "is out of place": [value(SEAT, id=2)],
        "that is not in the file": [
            value("campaigns.castmember", campaign=2),
            value(EVENT, facts=[line | {"about": [99]}]),
        ],
        "is not a picture's name": [
            value(CHARACTER, portrait=name) for name in ("../secret-key", "/etc/x.webp", "a/b")
        ],
        "is not a whole picture": [
            with_part(content, "pictures/", change)
            for change in (
                lambda _: png,
                lambda _: wide,
                lambda old: old[:-9],
                lambda old: old + b"<script>",
            )
        ],
        "name is longer than 60": [value(CHARACTER, name="x" * 61)],
        "null character": [value(CHARACTER, name="a\0b")],
        "surrogates": [value(CHARACTER, name="\ud800")],
        "damage is out of range": [value(CHARACTER, damage=n) for n in (-1, 2**20)],
        "faces is too short": [value(EVENT, facts=[line | {"throws": [{"faces": []}]}])],
        "usable time": [value(EVENT, created_at="2026-01-01T10:00")],
        "contradict one another": [value(EVENT, sequence=2), value(CHARACTER, base_hp=0)],
        "runs past": [value("campaigns.campaign", sequence=1)],
        "facts.title is missing": [value(CARD, facts={})],
        "facts is not an object": [value(CARD, facts=[])],
        "“mood” card, which this release does not know": [value(CARD, kind="mood")],
        "facts.0.what is missing": [value(EVENT, facts=[{"who": "Dee"}])],
        "facts.0.what is not text": [value(EVENT, facts=[line | {"what": 7}])],
        "facts.0.about.0 is not a whole number": [value(EVENT, facts=[line | {"about": ["1"]}])],
        "facts.0.helper is unknown": [value(EVENT, facts=[line | {"helper": 1}])],
        "facts.volley.strikes.0.defenses.1 is not a list": [value(CARD, facts=bad_defense)],
        "ticked.1 is not a list": [value(CARD, ticked={"1": 2})],
        "ticked.1.0 starts with “mood”": [value(CARD, ticked={"1": ["mood:1"]})],
        "cannot be drawn": [value(CARD, kind="fate", facts=for_nobody)],
        "in none of its Packs": [value("rules.skill", uuid="0" * 32)],
        "A Pack in the campaign file cannot be used": [with_part(content, "packs/", lambda _: "{")],
    }
    said = [(cause, refusal(file)) for cause, files in cases.items() for file in files]
    assert [(cause, reason) for cause, reason in said if cause not in reason] == []


@pytest.mark.parametrize("limit", ["UNPACKED_BYTES", "ROWS", "ROW_BYTES", "SEATS", "PACKS"])
def test_each_limit_holds(table, homebrew, monkeypatch, limit):
    content = exported(table)
    monkeypatch.setattr(limits, f"CAMPAIGN_{limit}", 1)
    assert "is too large" in refusal(content)


def test_an_import_that_is_abandoned_leaves_nothing(content):
    before, steps = everything(), Import(BytesIO(content), None).steps()
    assert next(step for step in steps if step.doing == "Saving")
    steps.close()
    assert everything() == before


def test_a_file_that_was_unpacked_and_zipped_again_is_read(content):
    members = {f"My campaign/{name}": part for name, part in parts(content).items()}
    for name in (name for name in members if "/pictures/" not in name):
        members[name] = b"\xef\xbb\xbf" + members[name].replace(b"\n", b"\r\n") + b" \r\n"
    members |= {"My campaign/": b"", "__MACOSX/._campaign.json": b"", "../outside": b"x"}
    assert exported(imported(zipped(members))) == content
    assert not (settings.DATA_DIR.parent / "outside").exists()


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


def places(value):
    """Each container with each of its keys, however deep."""
    keys = range(len(value)) if isinstance(value, list) else value
    for key in keys if isinstance(value, list | dict) else ():
        yield value, key
        yield from places(value[key])


def test_a_mangled_file_is_refused_or_gives_a_table_that_works(content):
    labels = sorted(json.loads(parts(content)["campaign.json"])["rows"])
    met = set()

    @fuzzing(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "30")))
    @given(st.randoms(use_true_random=True), JSON)
    def check(dice, junk):
        if by_accident := dice.random() < 0.15:
            mangled = flipped(content, dice.randrange(len(content)))
        else:
            rows = rows_in(content, label := dice.choice([*labels, *[CARD, EVENT] * 4]))
            holder, key = dice.choice(list(places(rows)))
            holder[key] = junk
            if dice.random() < 0.2:
                del holder[key]
            mangled = with_rows(content, label, rows)
        with transaction.atomic():
            outcome = "refused"
            with suppress(CampaignFileError):
                copy, outcome = Seated(Import(BytesIO(mangled), None).run().campaign_id), "imported"
                assert not by_accident or exported(copy) == content
                copy.director.html("history/"), copy.people[-1].html()
            met.add(outcome)
            transaction.set_rollback(True)

    check()
    assert met == {"refused", "imported"}
