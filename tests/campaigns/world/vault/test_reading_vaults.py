import json
import stat
import struct
import subprocess
import unicodedata
import zlib
from io import BytesIO
from zipfile import ZipFile, ZipInfo

import pytest

from campaigns.engine import pictures
from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Attachment, Note, NoteKey, NoteText
from campaigns.world.journal.indexing import reindex
from campaigns.world.vault import properties
from campaigns.world.vault.pages import Remark
from rules import limits
from tests.support.vaults import VAULT, bring_in, page, png, spelt, zipped

DERIVED = {
    Note: ("pk", "sort_key", "opening", "picture"),
    NoteKey: ("note", "kind", "key"),
    NoteText: ("note", "words"),
}


def test_a_vault_arrives_as_a_tree_of_linked_pages_for_the_directors(table):
    report = bring_in(table.director, VAULT)
    tree = {n.source: (n.title, n.topic, n.parent and n.parent.title) for n in Note.objects.all()}
    assert tree == {
        "Places": ("Places", "other", None),
        "People": ("People", "other", None),
        "Factions/": ("Factions", "other", None),
        "Places/Wick": ("Wick", "place", "Places"),
        "People/Maud": ("Maud", "person", "People"),
        "People/Eel": ("Eel", "person", "People"),
        "Factions/Eel": ("Eel", "person", "Factions"),
    }
    wick = page("Places/Wick")
    text = spelt(table.director, wick)
    assert text.startswith(
        "---\naliases: The Port\naliases: Old Wick\ntags: town\ntags: coast\n"
        "ruler: [[<People/Maud>]]\nfounded: 1492-13-40\nwalled: no\npicture: ![[<quay.png>]]\n---\n"
    )
    assert "![[<quay.png>|400]]" in text
    assert "[[<People/Maud>\\|She]] never sleeps, nor does [[<Factions/Eel>\\|the Eel]]" in text
    assert spelt(table.director, page("People/Maud")) == (
        "Runs [[<Places/Wick>|the port]], and denies [[<Places/Wick>#Rumours]]. "
        "Owes [[?Nobody Yet]]."
    )
    assert spelt(table.director, page("Factions")).endswith("[[<Factions/Eel>]], `[[not a link]]`.")
    derived = [list(each.objects.values(*names)) for each, names in DERIVED.items()]
    reindex(Note.objects.all())
    for before, (model, names) in zip(derived, DERIVED.items(), strict=True):
        assert sorted(before, key=str) == sorted(model.objects.values(*names), key=str)
    assert "sold" not in wick.text
    assert pictures.exists(table.id, wick.picture)
    assert "Nine wharves" in table.director.reads(f"journal/{wick.pk}/")
    assert "Wick" not in table.ana.receives()
    assert report.remarks == {
        Remark.PLUGIN: ["Factions/Eel.md: dataview"],
        Remark.EMBED: ["Factions/Eel.md: Maud"],
    }


def test_links_lead_where_obsidian_would_take_them(table):
    links = {
        "[[ash]]": "[[<Town/Ash>]]",
        "[[Bell]]": "[[<Bell>]]",
        "[[./Bell]]": "[[<Town/Bell>]]",
        "[[Deep/Ash.md#^b1|him]]": "[[<Wood/Deep/Ash>#^b1|him]]",
        "[[Ash #Hat]]": "[[<Town/Ash>#Hat]]",
        "[[Wood]]": "[[<Wood>]]",
        "[[Mr. St. John]]": "[[<Mr. St. John>]]",
        "[[#Here]]": "[[#Here]]",
        "[[#1492]]": "[[<Town/Index>#1492]]",
        "[up](#Two%20words)": "[[#Two words|up]]",
        "[b](Bell.md)": "[[<Town/Bell>|b]]",
        '[j](</Mr. St. John.md> "Him")': "[[<Mr. St. John>|j]]",
        "[gone](../Lost%20One.md)": "[[?Lost One|gone]]",
        "[web](https://example.org/Ash.md)": "[web](https://example.org/Ash.md)",
        "[Guard]([[Bell]])": "[Guard]([[<Bell>]])",
        "[web](https://example.org/[[#99]])": "[web](https://example.org/[[<Town/Index>#99]])",
        "[web](example.org/Lost)": "[web](example.org/Lost)",
        "see![A map|90](../Wood/map.png)": "see ![[<map.png>|A map|90]]",
        "![[map.png]]": "![[<map 2.png>]]",
        "`[b](Bell.md)` \\[[Bell]]": "`[b](Bell.md)` \\[[Bell]]",
    }
    notes = ["Bell", "Town/Bell", "Town/Ash", "Wood/Deep/Ash", "A/Ash", "Mr. St. John"]
    files = {f"{each}.md": each for each in notes} | {"Town/Index.md": "\n\n".join(links)}
    bring_in(table.director, files | {"Wood/map.png": png(), "Town/map.png": png("red")})
    assert spelt(table.director, page("Town/Index")).split("\n\n") == list(links.values())


@pytest.mark.parametrize(
    ("head", "pairs", "is_broken"),
    [
        ("Tag: '#a b,c/d'", [("tags", "a"), ("tags", "b"), ("tags", "c/d")], False),
        ("tags:\n  - #a\n  -\ncolour: #f00", [("tags", "a"), ("colour", "#f00")], False),
        ("tags: [old town]", [("tags", "old town")], False),
        ("aliases:\n- Bob, the Bold", [("aliases", "Bob, the Bold")], False),
        ("kin: [[[A, B]], '[[C]]']", [("kin", "[[A, B]]"), ("kin", "[[C]]")], False),
        ("kin: [[A]], [[B]]\nx: ![[y]]", [("kin", "[[A]], [[B]]"), ("x", "![[y]]")], False),
        ("stats:\n  hp: 07\nbio: |\n  a\n  b", [("stats.hp", "07"), ("bio", "a b")], False),
        ("motto: Ask: why\ntags: [a]", [("motto", "Ask: why"), ("tags", "a")], True),
        ("a: &x [1]\nb: [*x, *x]", [("a", "1"), ("b", "[*x, *x]")], True),
        ("a: " + "{" * 50_000, [("a", "{" * 50_000)], True),
        ('a: "x\\0y\\ud800"', [("a", '"x\\0y\\ud800"')], True),
        ('a: "x\\0y"', [("a", "x y")], False),
    ],
    ids=lambda each: str(each)[:20],
)
def test_front_matter_is_read_as_it_was_meant(head, pairs, is_broken):
    assert properties.read(f"---\n{head}\n---\nText") == properties.Properties(
        pairs, "Text", is_broken
    )
    assert properties.read(properties.written(pairs, "Text")).pairs == pairs


def test_prose_between_two_rules_is_no_front_matter():
    text = "---\nOnce upon a time\n---\nText"
    assert properties.read(text) == properties.Properties([], text)


def test_files_are_taken_as_other_systems_save_them(table):
    files = {
        "Vault/Crlf.md": b"\xef\xbb\xbf---\r\ntags: a\r\n---\r\n[[Zo\xc3\xab]]\r\n[[H\xc3\xb6hle]]",
        unicodedata.normalize("NFD", "Vault/Zoë.md"): "wide".encode("utf-16"),
        "Vault\\Hxhle.md": "Le café du château est fermé.".encode("cp1252"),
        f"Vault/{'Long ' * 30}.md": "",
        "__MACOSX/Vault/._Crlf.md": b"\0\5",
        **{f"Vault/{each}/Old.md": "" for each in (".trash", ".git", ".obsidian", "..")},
    }
    report = bring_in(table.director, zipped(files).replace(b"Hxhle", "Höhle".encode("cp850")))
    assert spelt(table.director, page("Crlf")) == "---\ntags: a\n---\n[[<Zoë>]]\n[[<Höhle>]]"
    assert (page("Zoë").text, page("Höhle").text) == ("wide", "Le café du château est fermé.")
    assert sorted(len(each.title) for each in Note.objects.all()) == [3, 4, 5, 100]
    assert set(report.remarks) == {Remark.ENCODING, Remark.TITLE}


def test_a_zip_may_spell_a_name_twice_and_its_symbolic_links_are_skipped(table):
    """WinRAR adds the name in Unicode, which Python reads from 3.12 on."""
    link, twice, content = ZipInfo("Link.md"), ZipInfo("Hxhle.md"), BytesIO()
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    old, new = "Høhle.md".encode("cp850"), "Høhle.md".encode()
    twice.extra = struct.pack("<HHBL", 0x7075, 5 + len(new), 1, zlib.crc32(old)) + new
    with ZipFile(content, "w") as archive:
        archive.writestr(link, "../Elsewhere.md")
        archive.writestr(twice, "Deep")
    bring_in(table.director, content.getvalue().replace(b"Hxhle.md", old))
    assert Note.objects.get().title == "Høhle"


def test_what_cannot_be_drawn_is_listed_and_one_process_draws_the_rest(table, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(a) or start(*a, **k))
    cards = [{"x": 0, "y": 9, "file": "A.md"}, {"x": 0, "y": 1, "text": "First"}]
    files = {"a.png": png(), "cut.png": png(size=(900, 900))[:300], "z.png": png("red")}
    files |= {"fake.png": "no", "b.svg": "<svg/>", "c.pdf": "%PDF"}
    files |= {"A.md": " ".join(f"![[{each}]]" for each in [*files, "lost.png"]) + " %% open"}
    files |= {"Board.canvas": json.dumps({"nodes": cards}), "spare.png": png()}
    report = bring_in(table.director, files)
    assert spelt(table.director, page("A")).startswith(
        "![[<a.png>]] ![[?cut.png]] ![[<z.png>]] ![[?fake.png]] ![[?b.svg]] ![[?c.pdf]]"
    )
    assert spelt(table.director, page("Board.canvas")) == "First\n\n[[<A>]]"
    assert {key: [each.split(":")[0] for each in v] for key, v in report.remarks.items()} == {
        Remark.CANVAS: ["Board.canvas"],
        Remark.COMMENT: ["A.md"],
        Remark.MISSING: ["A.md"],
        Remark.PICTURE: ["fake.png", "cut.png"],
        Remark.UNUSED: ["spare.png"],
        Remark.FILE: ["b.svg", "c.pdf"],
    }
    assert (len(started), report.pictures, Attachment.objects.count()) == (1, 2, 2)


def test_a_note_becomes_the_page_of_the_one_character_who_bears_its_name(table):
    maud, _, _ = (table.npc(name) for name in ("Maud", "Eel", "Wick"))
    bring_in(table.director, VAULT)
    assert [(n.title, n.member) for n in Note.objects.exclude(member=None)] == [("Maud", maud)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"Not a zip", "zip"),
        (lambda: zipped(VAULT)[:-40], "zip"),
        (lambda: zipped({"a.png": png()}), "no notes"),
        (lambda: zipped(VAULT | {"Bomb.md": bytes(60 * limits.MB)}), "unpacks to 60 MB"),
        (lambda: zipped(VAULT | {"Long.md": "a" * (limits.PAGE + 1)}), "Long.md"),
        (lambda: zipped({"Twin.md": "a", "Twin.MD": "b"}), "Twin.md"),
        (lambda: zipped(VAULT | {"Noise.md": png()}), "Noise.md"),
        (lambda: zipped(VAULT | {"Shy.md": "%%a%% " * (limits.SECRETS + 1)}), "Shy.md"),
        (lambda: zipped(VAULT | {"a/" * 40 + "Deep.md": ""}), "Deep.md"),
    ],
)
def test_what_cannot_be_taken_is_refused_with_its_cause(table, content, cause):
    with pytest.raises(Refusal, match=cause):
        bring_in(table.director, content())
    assert not Note.objects.exists()


def test_a_failure_at_the_last_step_leaves_no_row_and_no_file(table, monkeypatch):
    def files():
        return {*pictures.folder(table.id).glob("*"), *pictures.unsaved().glob("*")}

    before = files()
    monkeypatch.setattr("campaigns.world.vault.storing.save_entries", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bring_in(table.director, VAULT)
    assert (Note.objects.count(), Attachment.objects.count(), files()) == (0, 0, before)
