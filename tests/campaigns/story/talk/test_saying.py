import pytest

from campaigns.engine.lines import Voice, from_facts
from tests.support.history import shown
from tests.support.table import Table, told


def said(person, text, **fields):
    (line,) = told(person.do("say", text=text, **fields))
    return line


def finds(person, words):
    return shown(person.html("history/", q=words))


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_each_speaks_only_as_those_whom_they_play(db, ruleset):
    table = Table(ruleset=ruleset)
    table.director.do("begin_lead", seat=table.ben.seat)
    npc = table.npc("Madam Quince", alias="The innkeeper")
    for person, speaker, expected in [
        (table.ana, "", ("Ana", Voice.NONE)),
        (table.ana, "ooc", ("Ana", Voice.OUT_OF_CHARACTER)),
        (table.director, "narrator", ("Narrator", Voice.NARRATOR)),
        (table.director, npc, ("The innkeeper", Voice.NPC)),
    ]:
        line = said(person, "Hello", speaker=speaker)
        assert (line.who, line.voice, line.markdown) == (*expected, True)
    assert said(table.director, "/as quince Tea?").who == "The innkeeper"
    assert "Quince" not in table.ana.receives() + table.ana.html("talk/names/")
    hidden = table.npc("Smith", hidden="on")
    poses = ("narrator", npc, hidden, 987654, "9" * 30, "²")
    assert len({table.ana.refused("say", 403, text="Hi", speaker=each) for each in poses}) == 1
    assert (
        len(
            {
                table.ana.refused("say", text=f"/as {n} Hi").replace(n, "")
                for n in ("Smith", "Smyth")
            }
        )
        == 1
    )
    table.director.do("remove_character", member=npc)
    table.director.refused("say", 403, text="Hi", speaker=npc)


def test_a_lent_lead_speaks_and_hears_through_the_borrower_until_taken_back(table, ash):
    table.director.do("lend", member=ash, seat=table.ben.seat)
    event = table.ben.do("say", text="Mine now", speaker=ash)
    assert (told(event)[0].who, told(event)[0].voice) == ("Ash", Voice.LEAD)
    assert "Played by Ben." in table.ana.reads()
    assert said(table.director, "/w ash Psst").whisper == "Whisper to Ben"
    table.director.do("lend", member=ash, seat="")
    table.ben.refused("say", 403, text="Still mine", speaker=ash)
    table.ben.refused("edit_line", 403, sequence=event.sequence, text="I am a fool")
    table.ben.do("unsay", sequence=event.sequence)


def test_a_hidden_npc_is_heard_but_not_named(table):
    smith = table.npc("Smith", hidden="on")
    event = table.director.do("say", text="Turn back", speaker=smith)
    (line,) = from_facts(event.facts)
    assert (line.who, line.quote, line.about) == ("An unseen voice", "Turn back", ())
    table.director.do("say", text="/roll d6", speaker=smith)
    assert "Smith" not in table.ana.receives()
    assert "Spoken by Smith" in table.director.reads()


def test_a_characters_history_does_not_tie_an_alias_to_what_they_said_before(table):
    duke = table.npc("Orsino")
    before = table.director.do("say", text="Good day", speaker=duke).sequence
    table.director.do("edit_character", member=duke, hidden="on")
    table.director.do("edit_character", member=duke, alias="A masked man", hidden="")
    after = table.director.do("say", text="Stand!", speaker=duke).sequence
    query = {"character": duke.pk, "kind": "talk"}
    assert shown(table.ana.html("history/", **query)) == [after]
    assert sorted(shown(table.director.html("history/", **query))) == [before, after]


def test_commands_are_read_as_people_type_them(table, ash):
    for name in ("The Pedlar", "Old Tom", "Goblin", "Goblin Chief", "René", "Rene", "Zoë d'Arc"):
        table.npc(name)
    for text, expected in {
        "/AS the pedlar /Me bows": ("The Pedlar", "bows", True, ""),
        "/as ped: Buy a ring?": ("The Pedlar", "Buy a ring?", False, ""),
        "/as The Ped hello": ("The Pedlar", "hello", False, ""),
        "/as Old to the hills!": ("Old Tom", "to the hills!", False, ""),
        "/as goblin chief Charge": ("Goblin Chief", "Charge", False, ""),
        "/as “Goblin” Chief is away": ("Goblin", "Chief is away", False, ""),
        "/as René Oui": ("René", "Oui", False, ""),
        "/as 'zoe d’arc' \"Onward\"": ("Zoë d'Arc", '"Onward"', False, ""),
        "\u200f／w\u3000ASH\nA\r\nB": ("Dee", "A\nB", False, "Whisper to Ana"),
        "/me /whisper @b /as narr nods": ("Narrator", "nods", True, "Whisper to Ben"),
        "/w [[Ash]], psst": ("Dee", "psst", False, "Whisper to Ana"),
        "/ooc /w GM brb": ("Dee", "brb", False, "Directors only"),
        "//w is for whispers": ("Dee", "/w is for whispers", False, ""),
        "and/or /me": ("Dee", "and/or /me", False, ""),
    }.items():
        line = said(table.director, text)
        assert (line.who, line.quote, line.acted, line.whisper) == expected, text


def test_a_mistyped_command_or_whisper_is_refused_with_its_cause(table):
    table.sit("Anabel")
    for text, cause in {
        "/ww Ana psst": "/ww",
        "/wAna psst": "/wana",
        "/ w Ana psst": "no command",
        "/w Zed psst": "Zed",
        "/w an psst": "Ana and Anabel",
        '/w "Ana psst': "Ana",
        "/w": "name",
        "/w Ana": "what to say",
        "/w Ana /w Dee psst": "one listener",
        "\\w Ana psst": "whisper",
        "Hello\n/w Ana psst": "whisper",
        "%%hm%% /w Ana psst": "whisper",
        "/roll d6 /w Ana": "whisper",
        "/roll d6 %%trap%%": "secret",
        "/roll": "what to roll",
        "/as Ana psst": "Ana",
    }.items():
        assert cause in table.ben.refused("say", text=text), text
    table.ben.refused("say", text="/w Ana psst", secret="on")


def test_a_post_is_counted_in_characters(table):
    assert len(said(table.ana, "🎲\r\n" * 4999 + "🎲🎲").quote) == 10_000
    table.ana.refused("say", text="a" * 10_001)


def test_a_roll_is_play_and_goes_where_it_is_addressed(table, ash):
    roll = table.ana.do("say", text="/R 2d6+1 Zopen", speaker=ash)
    assert told(roll)[0].who == "Ash"
    assert 3 <= int(told(roll)[0].throws[0].verdict) <= 13
    table.ana.refused("unsay", 403, sequence=roll.sequence)
    table.director.do("take_back", sequence=roll.sequence)
    assert "Zopen" not in table.ben.receives()

    for fields in ({"secret": "on"}, {"to": "directors"}, {"to": table.director.seat}):
        secret = table.ana.do("say", text="/roll d6 Zsecret", **fields)
        assert (secret.facts, secret.can_be_taken_back) == (None, True)
    between = table.ana.do("say", text="/w Ben /roll d6 Zbetween")
    assert ["Zbetween" in each.html() for each in (table.ana, table.ben)] == [True, True]
    assert "Zbetween" not in table.director.receives()
    assert not between.can_be_taken_back
    table.ben.do("pause")
    table.ana.refused("say", 409, text="/roll d6")


def test_a_comment_is_for_its_author_and_the_directors(table):
    people = (table.director, table.ana, table.ben)
    for number, (author, text, expected) in enumerate(
        [
            (table.ana, "Fine. %%{}%%", [True, True, False]),
            (table.ana, "/w Ben Fine.\n> [!secret]\n> {}", [False, True, False]),
            (table.director, "/w Ana Fine. %%{}%%", [True, False, False]),
        ]
    ):
        word = f"zlie{number}"
        author.do("say", text=text.format(word))
        assert [word in each.receives() for each in people] == expected
    assert [bool(finds(each, "zlie0")) for each in people] == [True, True, False]
    assert not finds(table.ben, "zlie1")
    for text in ("%%only this%%", "/w Ben /me %%only this%%"):
        event = table.ana.do("say", text=text)
        table.ana.do("unsay", sequence=event.sequence)
        assert f"event-{event.sequence}" not in table.ben.html("stream/", after=0)


def test_past_npcs_are_not_listed_but_are_found_by_name(table):
    table.npc("Ferryman")
    assert "Ferryman" not in table.director.html().partition('id="talk"')[2]
    assert "Ferryman" in table.director.html("talk/names/")
