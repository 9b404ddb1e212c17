"""Keeping, changing and settling threads, and who may."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.state import TableState
from campaigns.models import Thread
from campaigns.models.d12 import Consequence
from campaigns.models.d20 import Complication
from campaigns.story.threads import projection, sides
from rules import limits
from tests.support.d12_table import D12Table
from tests.support.table import words
from tests.support.threads import keep, keep_as_guessed, moments, staged


@pytest.fixture
def table(db):
    return staged()


@pytest.mark.parametrize(
    ("speaker", "said", "guessed"),
    [
        ("Ash", "I **promise** to bring\n\nthe ring.", ("promise", "Ash", "Tallow")),
        ("Ash", "I owe Bryn my life.", ("debt", "Ash", "Bryn")),
        ("Tallow", "You owe me a lantern, Bryn.", ("debt", "Bryn", "Tallow")),
        ("Tallow", "Who lit the lamp?", ("question", "Tallow", "party")),
    ],
)
def test_a_line_is_kept_with_no_typing(table, speaker, said, guessed):
    line = table.director.do("say", text=said, speaker=table.member(speaker))
    thread = keep_as_guessed(table.ben, sequence=line.sequence)
    owed = "party" if thread.owed_is_party else thread.owed_known_as
    assert (thread.kind, thread.owing_known_as, owed) == guessed
    assert (thread.text, thread.secret) == (" ".join(said.replace("*", "").split()), False)
    assert moments(table.ana, thread) == [line.sequence, line.sequence + 1]


def test_the_longest_line_still_fits(table):
    line = table.ana.do("say", text="e\u0301\u0301 " * 400)
    assert len(keep_as_guessed(table.ana, sequence=line.sequence).text) <= limits.THREAD


def test_an_open_thread_shows_wherever_it_should_until_it_is_settled(table):
    ash, bryn, tallow = map(table.member, ("Ash", "Bryn", "Tallow"))
    thread = keep(table.ana, "Bring the ring", owing=ash, owed=tallow)
    table.director.do("close_session")
    pages = ["", "home/", f"cast/{ash.pk}/", f"cast/{tallow.pk}/", "history/"]

    def showing():
        return [f'id="thread-{thread.pk}"' in table.director.html(page) for page in pages]

    assert all(showing())
    assert "Bring the ring" not in table.ben.reads(f"cast/{bryn.pk}/")
    table.ana.do("settle_thread", thread=thread, outcome="Paid in salt")
    assert not any(showing())
    assert TableState(table.campaign).rows(Thread) == []
    assert "Paid in salt" in table.ben.reads("threads/")
    assert "Bring the ring" in table.ben.reads("history/", q="salt")
    table.ana.refused("settle_thread", status=409, thread=thread)
    table.ana.do("reopen_thread", thread=thread)
    assert all(showing())
    assert table.campaign.played_at is None


def test_a_player_changes_their_own_and_settles_those_that_they_are_in(table):
    anas = keep(table.ana, "Find the well")
    owed = keep(table.director, "A lantern", owed=table.member("Bryn"))
    shared = keep(table.director, "Reach Wick", owing="party")
    for command in ("edit_thread", "hide_thread", "remove_thread", "settle_thread"):
        table.ben.refused(command, status=403, thread=anas)
        table.ana.refused(command, status=403, thread=owed)
    table.ben.refused("edit_thread", status=403, thread=owed, text="Ten lanterns")
    table.ben.do("settle_thread", thread=owed)
    table.ana.refused("reopen_thread", status=403, thread=owed)
    table.ana.do("settle_thread", thread=shared)
    table.ana.do("edit_thread", thread=anas, text="Find the mill", owing="party")
    assert "Find the mill" in table.ben.reads("home/")
    table.ana.do("remove_thread", thread=anas)
    assert "Find the" not in table.ben.receives()


def test_a_moment_leaves_with_its_line(table):
    thread = keep(table.director, "The toll")
    (start,) = moments(table.ben, thread)
    said = table.ana.do("say", text="We paid at dusk").sequence
    rolled = table.ana.do("fate").sequence
    wrong = table.ana.do("say", text="Nice weather").sequence
    for sequence in (said, rolled, wrong):
        table.ana.do("add_to_thread", thread=thread, sequence=sequence)
    table.ben.refused("add_to_thread", status=409, thread=thread, sequence=said)
    table.ben.refused("take_off_thread", status=403, thread=thread, sequence=wrong)
    table.director.refused("take_off_thread", status=403, thread=thread, sequence=start)
    assert moments(table.ben, thread) == [start, said, rolled, wrong]
    table.ana.do("take_off_thread", thread=thread, sequence=wrong)
    table.ana.do("unsay", sequence=said)
    table.director.do("take_back", sequence=rolled)
    assert moments(table.ben, thread) == moments(table.director, thread) == [start]
    table.ana.refused("keep_thread", status=409, sequence=said, text="Paid", kind="debt")


def test_taking_back_its_start_takes_what_was_done_to_it(table):
    thread = keep(table.director, "The toll")
    (start,) = moments(table.ana, thread)
    table.director.do("settle_thread", thread=thread)
    along = table.director.get("do/take_back/", sequence=start).context["form"].initial["along"]
    table.director.do("take_back", sequence=start, along=along)
    assert "The toll" not in table.ana.receives()
    table.director.do("redo")
    assert Thread.objects.get().settled


def complication(table, **call):
    ash = table.member("Ash")
    table.director.do("call_roll", members=ash, talent="charm", challenge="adept", **call)
    roll = table.director.do("roll", card=table.card(), dice="1")
    return Complication.objects.latest("pk"), roll.sequence


@pytest.mark.parametrize("secret", ["", "on"])
def test_a_waiting_complication_becomes_a_thread(table, secret):
    waiting, roll = complication(table, reason="Slip past the toll", secret=secret)
    thread = keep_as_guessed(table.director, "keep_complication", complication=waiting.pk)
    assert "Slip past the toll" in thread.text
    assert (thread.owing, thread.secret) == (table.member("Ash"), bool(secret))
    assert moments(table.director, thread)[0] == roll
    assert not Complication.objects.filter(pk=waiting.pk)
    assert ("Slip past" in table.ben.receives()) != bool(secret)


def test_a_complication_is_kept_as_it_is_settled_and_outlives_its_thread(table):
    waiting, _ = complication(table)
    table.director.do(
        "settle_complication", complication=waiting, description="Ash owes the guard", keep="on"
    )
    thread = Thread.objects.get()
    assert (thread.text, thread.kind, thread.secret) == ("Ash owes the guard", "debt", False)
    table.director.do("hide_thread", thread=thread)
    assert table.ben.reads().count("Ash owes the guard") == 1


def test_a_consequence_becomes_a_thread(db):
    table = D12Table()
    declared = table.gm.do(
        "begin_tension", scene=table.scene, consequences="Fog\nThe tide comes in"
    )
    table.gm.do("begin_tension", scene=table.scene, consequences="The rope frays")
    tide = Consequence.objects.get(text="The tide comes in")
    thread = keep_as_guessed(table.gm, "keep_consequence", consequence=tide.pk)
    assert (thread.text, thread.owing_is_party) == ("The tide comes in", True)
    assert moments(table.ana, thread)[0] == declared.sequence
    assert "Fog" not in table.ana.reads(f"threads/{thread.pk}/")


def test_each_starter_has_a_limit_of_their_own(table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_THREADS", 1)
    keep(table.director, "A plot", secret="on")
    first = keep(table.ana, "One")
    table.ana.refused("keep_thread", text="Two", kind="goal")
    table.ana.do("settle_thread", thread=first)
    keep(table.ana, "Two")
    table.ana.refused("reopen_thread", thread=first)


def test_settled_threads_are_paged_and_cost_no_query_each(table, monkeypatch):
    monkeypatch.setattr(projection, "SETTLED_ON_A_PAGE", 3)
    for number in range(4):
        thread = keep(table.director, f"Errand {number}", owed=table.npc(f"Clerk{'s' * number}"))
        table.director.do("settle_thread", thread=thread)
    counts = []
    for page, shown in ((1, [1, 2, 3]), (2, [0])):
        with CaptureQueriesContext(connection) as queries:
            text = table.ana.reads("threads/", page=page)
        assert [number for number in range(4) if f"Errand {number}" in text] == shown
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_an_npc_too_old_to_be_listed_is_offered_from_their_sheet(table, monkeypatch):
    monkeypatch.setattr(sides, "OFFSTAGE_LISTED", 1)
    old, _ = table.npc("Ferryman"), table.npc("Miller")
    assert "Ferryman" not in words(table.ana.html("do/keep_thread/"))
    assert "Ferryman" in words(table.ana.html("do/keep_thread/", owed=old.pk))
    assert keep(table.ana, "The fare", owed=old).owed == old
