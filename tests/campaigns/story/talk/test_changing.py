import pytest
from django.utils import timezone

from campaigns.engine.lines import Line, LineKind, to_facts
from campaigns.models import Event, GameSession, Seat
from tests.support.history import shown
from tests.support.table import told


def stored():
    return str([*Event.objects.values_list(), *GameSession.objects.values_list()]).lower()


def deletes(person, event):
    return f'"#event-{event.sequence}" hx-swap="delete"' in person.html(
        "stream/", after=event.sequence
    )


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("Zrash %%Zaside%%", [True, True, True]),
        ("/w gm Zrash", [True, True, False]),
        ("/w Ben Zrash", [False, True, True]),
    ],
)
def test_an_unsaid_line_leaves_the_database_and_only_the_screens_that_had_it(table, text, heard):
    event = table.ana.do("say", text=text)
    table.ana.do("star", sequence=event.sequence, starred="on")
    table.ana.do("edit_line", sequence=event.sequence, text="Zworse %%Zaside%%")
    assert "zrash" not in stored()
    people = (table.director, table.ana, table.ben)
    assert [bool(shown(each.html("history/", q="zworse"))) for each in people] == heard
    table.ana.do("unsay", sequence=event.sequence)
    assert not any(word in stored() for word in ("zworse", "zaside"))
    assert [deletes(each, event) for each in people] == heard
    elsewhere = [each.html("stream/", page="frame", after=event.sequence) for each in people]
    assert ["#reworded" in sent for sent in elsewhere] == heard
    assert table.ana.get(f"history/{event.sequence}/").status_code == 404
    table.ana.refused("edit_line", 409, sequence=event.sequence, text="Back")


def test_only_its_author_changes_a_line_and_a_director_strikes_only_what_they_read(table):
    aloud = table.ana.do("say", text="Aloud").sequence
    whisper = table.ana.do("say", text="/w Ben Zhush").sequence
    deed = table.director.do("start_scene", title="The inn").sequence
    for person in (table.ben, table.director):
        person.refused("unsay", 403, sequence=aloud)
        person.refused("edit_line", 403, sequence=aloud, text="Not so")
    table.ben.refused("strike_line", 403, sequence=aloud)
    table.director.refused("strike_line", sequence=deed)
    missing = table.director.refused("strike_line", 409, sequence=9999)
    assert table.director.refused("strike_line", 409, sequence=whisper) == missing
    table.director.do("strike_line", sequence=aloud)
    assert "Aloud" not in table.ben.receives()

    assert table.ana.get("talk/last/").url.endswith(f"edit_line/?sequence={whisper}")
    Seat.objects.filter(pk=table.ana.seat.pk).update(sealed_at=timezone.now())
    assert table.ana.get("talk/last/").url.endswith("sequence=")
    assert table.ana.get("do/edit_line/", sequence=whisper).status_code == 409


def test_an_edit_is_marked_and_changes_nothing_but_the_words(table, ash):
    table.npc("Varn", hidden="on")
    event = table.director.do("say", text="/w Ana /me nods")
    edit = {"sequence": event.sequence}
    assert "/me nods" in table.director.reads("do/edit_line/", **edit)
    for text in ("/roll d6", "/w Ben nods", "/as Ash nods", "/ooc nods", "nods to Varn"):
        table.director.refused("edit_line", text=text, **edit)
    table.director.do("edit_line", text="/me nods %%to Varn%%", **edit)
    event.refresh_from_db()
    assert not told(event)[0].edited
    table.director.do("edit_line", text="//Varn", overrule="on", **edit)
    event.refresh_from_db()
    (line,) = told(event)
    assert (line.quote, line.acted, line.edited, event.facts) == ("/Varn", False, True, None)
    assert "//Varn" in table.director.reads("do/edit_line/", **edit)


def test_an_edit_can_make_a_secret_of_a_whole_line(table):
    event = table.ana.do("say", text="Zslip")
    table.ana.do("edit_line", sequence=event.sequence, text="%%Zslip%%")
    assert (deletes(table.ben, event), deletes(table.ana, event)) == (True, False)
    assert "Zslip" not in table.ben.receives()
    assert "Zslip" in table.ana.html()


def test_plain_talk_stays_plain_when_it_is_edited(table):
    event = table.ana.do("say", text="Old")
    event.facts = to_facts([Line("Ana", "", "2*3*4 is 50%% or 60%%", kind=LineKind.TALK)])
    event.save()
    table.ana.do("edit_line", sequence=event.sequence, text="2*3*5 is 50%% or 60%%")
    assert "2*3*5 is 50%% or 60%%" in table.ben.reads()
    table.ana.refused("edit_line", sequence=event.sequence, text="50%% or 60%% and %%a secret%%")


@pytest.mark.parametrize("publish", ["", "on"])
def test_a_recap_drafted_from_a_line_follows_it(table, ash, publish):
    table.director.do("start_scene", title="The inn")
    table.ana.do("fate", member=ash)
    event = table.ana.do("say", text="Zrash *words*", speaker=ash)
    table.ana.do("star", sequence=event.sequence, starred="on")
    session = GameSession.objects.get()
    draft = (
        table.director.get("do/write_recap/", session=session.pk).context["form"]["text"].value()
    )
    assert "Zrash" in draft
    table.director.do("write_recap", session=session, text=f"{draft}\n\nThe end.", publish=publish)
    table.ana.do("edit_line", sequence=event.sequence, text="Zcalm")
    session.refresh_from_db()
    assert "Zcalm" in session.recap + session.recap_draft
    table.director.do("strike_line", sequence=event.sequence)
    assert [word in stored() for word in ("zrash", "zcalm", "the end")] == [False, False, True]
