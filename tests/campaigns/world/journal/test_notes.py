import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Note
from rules import limits
from tests.support.journal import Editor, send, titles, write


def test_each_note_reaches_only_its_audience_and_leaves_no_event(table):
    cody = table.sit("Cody", is_director=True)
    diary = write(table.ana, "Diary", "Zprivate")
    plot = write(table.director, "Plot", "Zplot", audience="directors")
    write(table.director, "Mine", "Zmine")
    write(table.ben, "Wick", audience="shared")
    assert titles(table.ana) == ["Diary", "Wick"]
    assert titles(table.director) == ["Mine", "Plot", "Wick"]
    assert titles(cody) == ["Plot", "Wick"]
    assert "Zprivate" not in table.director.receives()
    assert not any(word in table.ben.receives() for word in ("Zprivate", "Zplot", "Zmine"))
    assert send(table.director, f"journal/{diary.pk}/bin/").status_code == 404
    assert table.ana.get(f"journal/{plot.pk}/").status_code == 404
    assert table.campaign.sequence == 0


def test_markdown_is_drawn_and_html_stays_text(table):
    text = "**Bold** <script>x</script> [a](javascript:x) ![pic](https://example.org/a.png)"
    note = write(table.ana, "<i>T</i>", text)
    html = table.ana.html(f"journal/{note.pk}/")
    assert "<strong>Bold</strong> &lt;script&gt;" in html
    for page in (html, table.ana.html("journal/"), table.ana.html("journal/new/")):
        assert not any(bad in page for bad in ("<script>x", '"javascript:', "<img", "<i>T"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [("검술", "검술"), ("궁술", "궁술"), ("КОПЬЁ", "Копьё"), ("frere D’ARMES", "Frère d'armes")],
)
def test_any_script_is_found_and_mentioned(table, typed, found):
    notes = {name: write(table.ana, name) for name in ("검술", "궁술", "Копьё", "Frère d'armes")}
    source = write(table.ana, "Source", f"See [[{typed}]].")
    assert titles(table.ana, q=typed) == [found, "Source"]
    assert source.mentions.get().target == notes[found]


def test_topics_narrow_the_list(table):
    write(table.ana, "Wick", topic="place")
    write(table.ana, "Smith", topic="person")
    assert titles(table.ana, topic="place") == ["Wick"]


def test_a_form_sent_twice_makes_one_note(table, ash):
    assert write(table.ana, "Once", "[[ash]] waits") == write(table.ana, "Once", "[[ash]] waits")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"text": "x" * (limits.PAGE + 1)}, "holds 500,000 characters"),
        (
            {"text": "".join(f"[[n{n}]]" for n in range(limits.MENTIONS + 1))},
            "5,000 mentions",
        ),
        ({"text": "a\0"}, "Null characters"),
        ({"title": ""}, "required"),
        ({"audience": "directors"}, "valid choice"),
        ({"seen": "[1]"}, "damaged"),
        ({"seen": ""}, "damaged"),
    ],
)
def test_bad_input_is_refused_with_the_typing_kept(table, change, reason):
    editor = Editor(table.ana, write(table.ana, "Wick", "old"))
    assert not editor.save(**{"text": "new"} | change)
    assert reason in editor.errors
    assert editor.text == change.get("text", "new")
    assert Note.objects.get().text == "old"


def test_an_archived_campaign_takes_no_writing(table):
    editor = Editor(table.ana, write(table.ana, "Wick"))
    Campaign.objects.update(archived=True)
    assert not editor.save(text="new")
    assert "archived" in editor.errors


def test_two_people_edit_different_parts_and_both_survive(table):
    note = write(table.ana, "Wick", "one\ntwo\nthree", audience="shared")
    ana, ben = Editor(table.ana, note), Editor(table.ben, note)
    assert ana.save(text="ONE\r\ntwo\r\nthree\r\nAna's", title="Old Wick")
    assert ben.save(text="one\r\nTWO\r\nthree\r\nBen's", topic="place")
    note.refresh_from_db()
    assert (note.title, note.topic) == ("Old Wick", "place")
    assert note.text == "ONE\nTWO\nthree\nAna's\nBen's"


def test_a_clash_is_refused_once_with_both_versions_in_the_box(table):
    note = write(table.ana, "Wick", "one\ntwo", audience="shared")
    ana, ben = Editor(table.ana, note), Editor(table.ben, note)
    assert ana.save(text="Ana's\ntwo", title="Ana's title")
    assert not ben.save(text="Ben's\ntwo", title="Ben's title")
    assert ben.text == "Ana's\nBen's\ntwo"
    assert "Ana's title" in ben.errors
    assert ben.save()
    assert Note.objects.get().title == "Ben's title"


def test_secrets_typed_into_a_note_that_was_shared_meanwhile_are_not_published(table):
    note = write(table.director, "Plot", "safe", audience="directors")
    slow = Editor(table.director, note)
    assert Editor(table.director, note).save(audience="shared")
    assert not slow.save(text="safe\nZsecret")
    assert "Zsecret" not in table.ana.receives()


def test_sharing_does_not_publish_what_was_added_meanwhile(table):
    note = write(table.director, "Plot", "safe", audience="directors")
    slow = Editor(table.director, note)
    assert Editor(table.director, note).save(text="safe\nZsecret")
    assert not slow.save(audience="shared")
    assert "Zsecret" in slow.text


def test_typing_outlives_a_note_that_is_hidden_meanwhile(table):
    note = write(table.director, "Wick", "one", audience="shared")
    ben = Editor(table.ben, note)
    assert Editor(table.director, note).save(audience="directors", text="Zsecret")
    assert not ben.save(text="one\nBen's")
    assert ben.save()
    assert Note.objects.get(author=table.ben.seat, audience="private").text == "one\nBen's"
    assert Note.objects.get(pk=note.pk).text == "Zsecret"


def test_nobody_can_take_a_shared_note_from_its_other_writers(table):
    note = write(table.ana, "Wick", audience="shared")
    assert not Editor(table.ben, note).save(audience="private")
    assert Editor(table.ben, note).save(text="Ben's")
    assert not Editor(table.ana, note).save(audience="private")
    send(table.ben, f"journal/{note.pk}/bin/")
    assert titles(table.ben) == ["Wick"]


def test_an_earlier_version_comes_back_but_a_secret_draft_stays_secret(table):
    note = write(table.director, "Wick", "Zdraft", audience="directors")
    assert Editor(table.director, note).save(text="good", audience="shared")
    assert Editor(table.ben, note).save(text="")
    draft, good = note.versions.order_by("pk")
    assert "Zdraft" not in table.ana.receives()
    assert Editor(table.ana, note, version=draft.pk).text == ""
    assert Editor(table.ana, note, version=good.pk).save()
    assert Note.objects.get().text == "good"


def test_the_bin_keeps_a_note_for_its_keepers(table):
    note = write(table.ana, "Wick", audience="shared")
    send(table.ana, f"journal/{note.pk}/bin/")
    assert (titles(table.ana), titles(table.ben, bin="on")) == ([], [])
    assert titles(table.director, bin="on") == ["Wick"]
    assert "has gone" in table.ben.html("stream/", page="journal_note", subject=note.pk)
    send(table.ana, f"journal/{note.pk}/restore/")
    assert titles(table.ben) == ["Wick"]


def test_more_notes_take_no_more_queries(table, ash):
    hub = write(table.ana, "Hub", "[[Ash]]")
    counts = []
    for batch in "ab":
        for number in range(3):
            write(table.ana, f"{batch}{number}", "[[Hub]] [[Ash]]")
        with CaptureQueriesContext(connection) as queries:
            for path in ("journal/", f"journal/{hub.pk}/", f"cast/{ash.pk}/"):
                table.ana.html(path)
        counts.append(len(queries))
    assert counts[1] <= counts[0]
