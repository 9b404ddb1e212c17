"""The lists that end a drafted recap, and the talk that counts as play."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaigns.engine.state import TableState
from campaigns.history.game_sessions import recap_lists, sittings
from campaigns.history.game_sessions.recaps import draft
from campaigns.models import Clock, DeskItem, Meeting, PreparedScene
from rules.markdown import render_markdown
from tests.support.fights import Fight
from tests.support.threads import keep, staged


@pytest.fixture
def table(db):
    return staged()


def scene(table):
    return TableState(table.campaign).scenes[-1]


def drafted(table, number=1):
    return draft(table.campaign, table.campaign.game_sessions.get(number=number))


def lists(table, number=1):
    """Each list's rows as they are read, under its heading."""
    _, *parts = re.split(r"<h\d>(.*?)</h\d>", render_markdown(drafted(table, number)))
    return {
        heading: [unescape(strip_tags(row)) for row in re.findall("<li>(.*?)</li>", rows)]
        for heading, rows in zip(parts[::2], parts[1::2], strict=True)
    }


def next_session(table):
    table.director.do("close_session")
    table.director.do("open_session")


def test_it_names_those_first_seen_as_the_players_knew_them(table):
    dee, tallow = table.director, table.member("Tallow")
    ferryman = table.npc("Ferryman")
    smith = table.npc("Smith", scene=scene(table), hidden="on")
    orsino = table.npc("Orsino", scene=scene(table), alias="Pedlar")
    dee.do("add_npc", name="Goblin", count=3, scene=scene(table))
    dee.do("add_npc", name="Slip", scene=scene(table))
    dee.do("undo")
    next_session(table)
    dee.do("edit_character", member=orsino, alias="")
    dee.do("edit_character", member=smith, hidden="")
    dee.do("prepare_scene", title="The Mill", cast=[orsino, ferryman])
    dee.do("prepare_npc", prepared=PreparedScene.objects.get(), name="Miller")
    dee.do("start_prepared_scene", prepared=PreparedScene.objects.get(), overrule="on")
    dee.do("edit_character", member=tallow, hidden="on")
    dee.do("edit_scene", scene=scene(table), cast=[*TableState(table.campaign).leads, tallow])
    dee.do("edit_character", member=tallow, hidden="", alias="Beggar")
    assert lists(table)["Met"] == ["Tallow", "Pedlar", "Goblin"]
    assert {*lists(table, 2)["Met"]} - {"Ferryman"} == {"Smith", "Miller", "Beggar"}


def test_someone_who_played_before_meetings_were_stored_is_not_new(table):
    Meeting.objects.all().delete()
    next_session(table)
    table.director.do("start_scene", title="The Inn", cast=TableState(table.campaign).at_hand)
    assert "Met" not in lists(table, 2)


def test_it_names_what_everyone_found_once_and_nothing_private(table):
    dee = table.director
    dee.do("add_clues", scene=scene(table), text="*Salt* on the sill %%amber%%\nAmber dust")
    salt, dust = DeskItem.objects.order_by("pk")
    dee.do("reveal_clue", item=salt)
    dee.do("reveal_clue", item=dust, member=table.member("Ash"))
    dee.do("add_handout", title="A [map](x)", now="on")
    dee.do("add_handout", title="Amber letter", now="on", players=table.ana.seat)
    dee.do("leave_loot", name="Lantern")
    assert lists(table)["Found"] == [
        "Clue: Salt on the sill",
        "Handout: A [map](x)",
        "Loot: Lantern",
    ]
    assert "amber" not in drafted(table).lower()
    assert drafted(table).count("Salt") == 1


def test_it_names_the_shared_threads_as_they_stood(table):
    dee, ash = table.director, table.member("Ash")
    pedlar = table.npc("Orsino", alias="Pedlar")
    ring = keep(dee, "1. Bring *the* [[ring]] %%now", owing=ash, owed=pedlar)
    keep(table.ana, "The amber plot", secret="on")
    dee.do("settle_thread", thread=keep(dee, "The toll", kind="debt"), outcome="Paid")
    next_session(table)
    dee.do("settle_thread", thread=ring)
    keep(dee, "Who lit it?", kind="question")
    promise = "Promise (Ash owes Pedlar): 1. Bring *the* [[ring]] %%now."
    first, second = lists(table), lists(table, 2)
    assert (first["Settled"], first["Open threads"]) == (["Debt: The toll. Paid"], [promise])
    assert (second["Settled"], second["Open threads"]) == ([promise], ["Question: Who lit it?"])


def test_a_thread_that_was_once_secret_is_published_only_while_it_is_shared(table):
    thread = keep(table.director, "The toll was never paid", secret="on")
    table.director.do("share_thread", thread=thread)
    recap = {"session": table.campaign.game_sessions.get(), "text": drafted(table), "publish": "on"}
    table.director.do("hide_thread", thread=thread)
    assert "never paid" in table.director.refused("write_recap", **recap)
    table.director.do("share_thread", thread=thread)
    table.director.do("write_recap", **recap)


def test_a_fight_that_outlasts_the_wrap_up_is_told_once(table):
    Fight(table, table.member("Ash"), table.member("Bryn"))
    table.director.do("close_session")
    keep(table.director, "The toll")
    assert drafted(table).count("Stage Play") == 1


def test_a_long_list_is_cut_between_rows(table, monkeypatch):
    monkeypatch.setattr(recap_lists, "LONGEST_LIST", 30)
    for text in ("One", "Two", "Three"):
        keep(table.ana, text)
    assert lists(table)["Open threads"] == ["Promise: One.", "And 2 more"]


def test_talk_and_free_dice_do_not_swamp_it(table):
    before = drafted(table)
    table.ana.do("say", text="Good evening", speaker=table.member("Ash"))
    table.ana.do("say", text="/roll 2d6")
    assert drafted(table) == before


@pytest.mark.parametrize(
    ("said", "opens"),
    [
        ({"text": "/as Tallow Welcome"}, True),
        ({"text": "Dusk falls", "speaker": "narrator"}, True),
        ({"text": "/roll 2d6"}, True),
        ({"text": "/ooc Tuesday?"}, False),
        ({"text": "Tuesday?"}, False),
        ({"text": "Dusk falls", "speaker": "narrator", "secret": "on"}, False),
    ],
)
def test_talk_in_character_opens_a_game_session(table, said, opens):
    table.director.do("close_session")
    table.director.do("say", **said)
    assert bool(table.campaign.played_at) == opens


def test_a_wrap_up_outlasts_goodbyes_and_ticks(table, monkeypatch):
    table.director.do("add_clock", title="The tide", segments=4, on_stage="on")
    table.director.do("close_session")
    assert table.director.do("tick_clock", clock=Clock.objects.get()).facts
    table.ana.do("say", text="Good night", speaker=table.member("Ash"))
    assert table.campaign.played_at is None
    monkeypatch.setattr(sittings, "GOODBYES", timedelta(0))
    table.ana.do("say", text="Good morning", speaker=table.member("Ash"))
    assert table.campaign.session_number == 2
