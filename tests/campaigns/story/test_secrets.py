import re

import pytest

from campaigns.engine.lines import Line, Throw, to_facts
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Event
from tests.support.fights import arm
from tests.support.table import told


def test_a_secret_roll_reaches_no_player_until_it_is_revealed(table, ash):
    table.director.do(
        "call_roll", members=ash, talent="focus", challenge="master", secret="on", reason="the wire"
    )
    table.ana.refused("roll", 409, card=table.card())
    event = table.director.do("roll", card=table.card(), dice="3")
    assert "the wire" not in table.ana.receives()
    assert "Nothing that you can read" in table.ana.reads("history/", q="wire")
    table.director.do("reveal", sequence=event.sequence)
    assert "the wire 3 needs 16 · real dice Mishap" in table.ben.reads()
    assert "Complication for Ash" in table.ana.reads()
    table.director.refused("reveal", 409, sequence=event.sequence)


@pytest.mark.parametrize(
    ("item", "call", "answer"),
    [("Mask of Comedy", "call_roll", "roll"), ("Ring of Second Chances", "call_fate", "roll_fate")],
)
def test_what_a_secret_roll_sets_off_is_told_only_with_the_roll(table, ash, item, call, answer):
    arm(ash, item)
    table.director.do(call, members=ash, talent="focus", challenge="master", secret="on")
    event = table.director.do(answer, card=table.card(), dice="3")
    assert (event.facts, f"SP from {item}" in table.director.reads()) == (None, True)
    table.director.do("reveal", sequence=event.sequence)
    assert f"SP from {item}" in table.ben.reads()


def test_a_player_let_in_on_a_secret_gets_no_hidden_npc_and_no_npcs_numbers(table):
    goblin, lurker = table.npc("Goblin"), table.npc("Lurker", hidden="on")
    play = Play(TableState(table.campaign), table.ana.seat)
    play.let_in(play.seat)
    with play.in_secret(True):
        play.log(Line("Ana", "rolls Fate", throws=(Throw((3,)),)))
        play.log(Line("Goblin", "takes 1 Damage", asides=("HP 3/4.",)), about=[goblin])
        play.log(Line("Lurker", "takes 1 Damage"), about=[lurker])
    event = play.commit("fate", undoable=True)
    assert event.facts is None
    assert "Goblin takes 1" in table.ana.reads()
    assert all(words in table.director.reads() for words in ("Lurker takes 1", "HP 3/4."))
    for command in ("reveal", "undo", "undo"):
        table.director.do(command, sequence=event.sequence if command == "reveal" else "")
        sent = table.ana.html() + table.ana.html("stream/", after=0)
        assert not any(words in sent for words in ("Lurker", "HP 3/4."))
    assert "Nothing that you can read" in table.ana.reads("history/", q="lurker")


@pytest.mark.parametrize("disguise", [{"hidden": "on"}, {"alias": "The Stranger"}])
def test_the_director_is_warned_before_a_reveal_gives_away_a_name(table, disguise):
    duke = table.npc("Duke Varn")
    table.director.do("call_fate", members=duke, secret="on")
    roll = table.director.do("roll_fate", card=table.card()).sequence
    table.director.do("edit_character", member=duke, **disguise)
    for insists in ("", "false"):
        assert "names Duke Varn" in table.director.refused(
            "reveal", sequence=roll, overrule=insists
        )
    (line,) = told(table.director.do("reveal", sequence=roll, overrule="on"))
    assert line.details == ("Rolled in secret, and revealed by Dee.",)


def test_a_whisper_reaches_two_seats_and_cannot_be_revealed(table):
    event = table.ana.do("say", text="I took the ring", to=table.ben.seat)
    assert all("I took the ring" in person.reads() for person in (table.ana, table.ben))
    for person in (table.director, table.sit("Cy")):
        assert "took the ring" not in person.receives()
        assert "Nothing that you can read" in person.reads("history/", q="ring")
    table.director.refused("reveal", sequence=event.sequence)


def test_a_players_secret_is_for_them_and_the_directors(table):
    table.ana.do("say", text="I pocket it", secret="1")
    table.ana.do("fate", question="Am I seen?", secret="true")
    for person in (table.ana, table.sit("Eve", is_director=True)):
        assert all(words in person.reads() for words in ("I pocket it", "Am I seen?"))
    assert not any(words in table.ben.receives() for words in ("I pocket it", "Am I seen?"))


def test_who_paused_is_not_stored(table):
    event = table.ben.do("pause")
    assert (event.seat, event.key, told(event)[0].summary) == (None, "", "Someone pauses play")
    assert "Play is paused" in table.ana.reads("cast/")
    assert "Play is paused" in table.ana.refused("fate", 409)
    table.ana.do("say", text="Take your time")
    table.director.do("resume")
    table.ana.do("fate")


def test_search_ignores_case_and_accents_in_any_script(table):
    said = ["검술", "궁술", "Копьё", "Frère d'armes", "100% ready"]
    for text in said:
        table.ana.do("say", text=text)
    for query, text in zip(["검술", "궁술", "КОПЬЁ", "frere D’ARMES", "%"], said, strict=True):
        found = table.ben.html("history/", q=query)
        assert found.count('class="event') == 1
        assert text in table.ben.reads("history/", q=query)


def test_peoples_text_stays_text_in_pages_and_streams(table):
    table.ana.do("say", text="</hx-partial><script>x</script>\r\nid: 999\revent: reload\n\n{{ 7 }}")
    stream = table.ben.html("stream/", after=0)
    assert "<script>x" not in stream + table.ben.html()
    assert re.findall(r"^(?:id|event):.*", stream, re.MULTILINE) == ["id: 1"]


def test_paging_back_while_rolls_come_in_has_no_repeat_and_no_gap(table):
    line = to_facts([Line("Ana", "waits")])
    Event.objects.bulk_create(
        Event(
            campaign_id=table.id,
            sequence=n,
            action=n,
            **{"secret_facts" if n % 7 == 0 else "facts": line},
        )
        for n in range(1, 5001)
    )
    type(table.campaign).objects.update(sequence=5000)
    seen, before = [], "5001"
    while before:
        url = f"/tables/{table.id}/earlier/?before={before}"
        page = table.ana.client.get(url, headers={"HX-Request": "true"}).content.decode()
        seen += map(int, reversed(re.findall(r'id="event-(\d+)"', page)))
        before = "".join(re.findall(r'data-before="(\d+)"', page)[:1])
        if len(seen) % 400 == 0:
            table.ben.post("fate")
    assert seen == [n for n in range(5000, 0, -1) if n % 7]
    assert table.campaign.sequence > 5000


def test_the_director_is_warned_before_a_reveal_gives_a_number_that_counted_the_hidden(table):
    def roll_in_secret():
        table.director.do("call_fate", members=third, secret="on")
        return table.director.do("roll_fate", card=table.card()).sequence

    table.director.do("add_npc", name="Wrecker", count=3, hidden="on")
    third = table.member("Wrecker 3")
    while_hidden = roll_in_secret()
    table.director.do("edit_character", member=third, hidden="")
    assert "Wrecker 3" in table.director.refused("reveal", sequence=while_hidden)
    table.director.do("reveal", sequence=roll_in_secret())
