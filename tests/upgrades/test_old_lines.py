"""Lines that were stored before they had a kind read as they always did."""

import json
from zipfile import ZipFile

import pytest

from campaigns.engine.index import index
from campaigns.engine.lines import SHAPING, LineKind, Privacy, for_players, from_facts, to_facts
from tests.support.table import told
from tests.upgrades.make import KEPT


def kept_events():
    for file in sorted((KEPT / "0.1.0").glob("campaign-*.zip")):
        with ZipFile(file) as archive:
            yield from map(json.loads, archive.read("rows/campaigns.event.jsonl").splitlines())


def old(**stored):
    (line,) = from_facts([{"who": "Ana", "what": "waits"} | stored])
    return line


def test_the_released_events_keep_their_words_secrecy_and_tags():
    kinds = set()
    for event in kept_events():
        public, whole = from_facts(event["facts"]), from_facts(event["secret_facts"])
        columns = index(public, whole, let_in=False, starred=event["starred"])
        assert (columns["tags"], columns["notable"]) == (event["tags"], event["notable"])
        stored = [*(event["facts"] or ()), *(event["secret_facts"] or ())]
        for was, line in zip(stored, public + whole, strict=True):
            assert line.privacy_label == was.get("privacy", "")
            assert line.is_public == ("privacy" not in was)
            assert bool(for_players([line])) == (was.get("privacy") != "Secret")
            assert [t.tone for t in line.throws] == [t["tone"] for t in was.get("throws", ())]
            kinds.add(line.kind)
        assert from_facts(json.loads(json.dumps(to_facts(public + whole)))) == public + whole
    assert kinds >= {LineKind.DEED, LineKind.TALK, LineKind.HANDOUT, *SHAPING}


@pytest.mark.parametrize(
    ("words", "privacy"),
    [
        ("Secret", Privacy.DIRECTORS),
        ("In secret", Privacy.UNTIL_REVEALED),
        ("Private", Privacy.PRIVATE),
        ("Whisper to Secret", Privacy.WHISPER),
        ("Whisper to the GM", Privacy.WHISPER),
        ("Directors only", Privacy.WHISPER),
    ],
)
def test_the_words_shown_become_who_may_read(words, privacy):
    line = old(privacy=words)
    assert (line.privacy, line.privacy_label) == (privacy, words)


@pytest.mark.parametrize("kind", [{}, {"kind": "deed"}])
def test_an_unknown_privacy_is_for_directors_alone(kind):
    assert for_players([old(privacy="Between friends", **kind)]) == []


@pytest.mark.parametrize(
    ("stored", "kind", "names", "scene_number"),
    [
        ({"what": "", "quote": "Well?"}, "talk", (), 0),
        ({"what": "is now known as Wolf 2"}, "rename", ("Wolf 2",), 0),
        ({"what": "The map", "mark": "handout"}, "handout", ("The map",), 0),
        ({"what": "puts away the handout The map"}, "handout", ("The map",), 0),
        ({"mark": "fight", "details": ["Leads → Wolves."]}, "fight", ("Leads", "Wolves"), 0),
        ({"mark": "fight ends", "details": ["In Scene 3."]}, "fight ends", (), 3),
        ({"mark": "fight ends"}, "fight ends", (), 0),
        ({"who": "Scene 12", "mark": "scene ends"}, "scene ends", (), 12),
        ({"mark": "drop"}, "deed", (), 0),
    ],
)
def test_what_only_the_wording_said_is_read_from_it(stored, kind, names, scene_number):
    line = old(**stored)
    assert (line.kind, line.names, line.scene_number) == (kind, names, scene_number)


def test_a_new_line_is_never_known_by_its_wording(table, ash):
    event = table.director.do("start_scene", title="Who has the handout now?", cast=[ash])
    assert LineKind.HANDOUT not in {line.kind for line in told(event)}
    assert old(what="is now known as Wolf 2", kind="deed").kind is LineKind.DEED
