"""Rolling where a table stands, and from the desk: who may, and what the story then tells."""

import re

import pytest

from campaigns.engine.projection.log import whole_telling
from campaigns.engine.state import TableState
from campaigns.models import DeskItem, PreparedScene
from campaigns.roll_tables.sources import SOURCES
from tests.support.journal import Editor, hand_out, roll_buttons, write
from tests.support.table import words

RUMOURS = "## Rumours\n\n| d4 | Heard |\n|-|-|\n| 1-2 | Wolves |\n| 2 | Plague |\n| 4 | 2d4 spies |"


def page(person, note):
    return person.html(f"journal/{note.pk}/")


def roll(person, note, dice="1", **fields):
    (line,) = whole_telling(
        person.do("roll_table", **roll_buttons(page(person, note))[0], dice=dice, **fields)
    )
    return line


def either(result):
    return f"1. {result}\n2. Nothing"


def test_a_player_rolls_a_shared_table_and_it_can_be_taken_back(table):
    note = write(table.director, "Wick", RUMOURS, "shared")
    line = roll(table.ana, note, "4")
    die, spies = line.throws
    assert (die.faces, die.typed, spies.typed) == ((4,), True, False)
    assert f"{sum(spies.faces)} spies" in table.ben.reads()
    assert "Rumours" in line.what
    sequence = table.campaign.sequence
    assert "spies" in table.ana.reads("rolled/", sequence=sequence)
    table.director.do("undo")
    assert "spies" not in table.ben.reads()
    assert table.ana.get("rolled/", sequence=sequence).status_code == 204


def test_a_secret_roll_is_the_rollers_and_the_directors_until_it_is_revealed(table):
    roll(table.ana, write(table.ana, "Moods", either("Gloom")), secret="on")
    sequence = table.campaign.sequence
    assert "Gloom" in table.ana.reads()
    assert "Gloom" not in table.ben.receives()
    assert table.ben.get("rolled/", sequence=sequence).status_code == 204
    table.director.do("reveal", sequence=sequence)
    assert "Gloom" in table.ben.reads()
    assert "Moods" not in table.director.receives()


def test_faults_are_named_to_the_author_and_the_directors_alone(table):
    note = write(table.ana, "Wick", RUMOURS, "shared")
    people = (table.ana, table.director, table.ben)
    assert [page(each, note).count('class="fault"') for each in people] == [2, 2, 0]


def test_a_changed_table_is_refused_like_one_that_may_not_be_read(table):
    note = write(table.director, "Wick", RUMOURS, "directors")
    (sent,) = roll_buttons(page(table.director, note))
    unreadable = table.ana.refused("roll_table", status=409, **sent)
    assert Editor(table.director, note).save(text=f"A town.\n\n{RUMOURS}")
    table.director.do("roll_table", **sent)
    assert Editor(table.director, note).save(text=RUMOURS.replace("Wolves", "Bears"))
    assert table.director.refused("roll_table", status=409, **sent) == unreadable


def test_a_table_inside_a_secret_is_not_a_players_to_roll(table):
    note = write(table.director, "Wick", "> [!secret]\n> Lies\n> 1. Gold\n> 2. Tin", "shared")
    assert not roll_buttons(page(table.ana, note))
    table.ana.refused("roll_table", status=409, **roll_buttons(page(table.director, note))[0])
    roll(table.director, note)
    assert "Gold" in table.ana.reads()
    assert "Lies" not in table.ana.receives()


def test_a_directors_table_shows_players_only_its_result(table):
    table.npc("Orsino", hidden="on")
    table.director.do("add_npc", name="Malvolio", alias="The steward")
    table.director.do("introduce", member=table.member("Malvolio"))
    hand_out(table, "Forgery", picture="")
    write(table.director, "Vault", "Nothing to roll.", "directors")
    write(table.director, "Hoard", "## Gems\n\n| d2 | G |\n|-|-|\n| 1-2 | a ruby |", "directors")
    row = "[[Orsino]], [[Malvolio]], [[Vault]], [[Forgery]] and [[Hoard#Gems]] %%untrue%%"
    roll(
        table.director, write(table.director, "Intrigues", f"# Schemes\n{either(row)}", "directors")
    )
    assert "someone, The steward , something, something and a ruby" in table.ana.reads()
    secrets = "Orsino Malvolio Vault Forgery Hoard Gems untrue Intrigues Schemes"
    assert not [each for each in secrets.split() if each in table.ana.receives()]
    assert "untrue" in table.director.reads()


def test_a_mention_from_before_a_disguise_is_not_told_under_the_alias(table):
    table.director.do("add_npc", name="Viola")
    table.director.do("introduce", member=table.member("Viola"))
    note = write(table.director, "Guests", either("[[Viola]] arrives"), "shared")
    table.director.do("edit_character", member=table.member("Viola"), alias="Cesario")
    assert "Cesario" not in roll(table.director, note).quote
    note = write(table.director, "Gossip", f"# Of [[Viola]]\n{either('Tall')}", "shared")
    assert roll(table.director, note).what.endswith("Of Cesario")


def test_a_result_with_a_secret_name_waits_for_the_director_to_insist(table):
    table.npc("Orsino", hidden="on")
    roll(table.director, write(table.director, "Intrigues", either("Orsino did it"), "directors"))
    sequence = table.campaign.sequence
    assert "Orsino" not in table.ana.receives()
    assert "Orsino" in table.director.refused("reveal", sequence=sequence)
    table.director.do("reveal", sequence=sequence, overrule="on")
    assert "Orsino did it" in table.ana.reads()


@pytest.mark.parametrize(
    ("link", "rolls"),
    [("Hoard", "ruby"), ("Hoard#Coins", "ducat"), ("#Here", "moth"), ("Town", ""), ("Lair", "")],
)
def test_a_link_rolls_on_the_table_that_it_means_if_the_roller_may_read_it(table, link, rolls):
    write(table.director, "Hoard", "1. ruby\n2. ruby\n\n# Coins\n1. ducat\n2. ducat", "shared")
    write(table.director, "Town", "Small.\n\nOld.\n\n1. mayor\n2. mayor", "shared")
    write(table.director, "Lair", "1. drake\n2. drake", "directors")
    text = f"{either(f'[[{link}]]')}\n\n# Here\n1. moth\n2. moth"
    line = roll(table.ana, write(table.ana, "Finds", text, "shared"))
    assert re.findall("ruby|ducat|moth|mayor|drake", line.quote) == rolls.split()
    assert len(line.throws) == 1 + bool(rolls)


def test_every_kind_of_text_is_rolled_where_it_stands(table, ash):
    director, text = table.director, either("Rain for 1d4 hours")
    director.do("start_scene", title="The Ford", description=text, cast=[ash])
    director.do("add_own_text", scene=TableState(table.campaign).scenes[0], text=text)
    director.do("prepare_scene", title="The Mill", description=text)
    hand_out(table, "Almanac", picture="", text=text, now="on")
    table.ana.do("say", text=text)
    director.do("write_recap", session=table.campaign.game_sessions.get(), text=text, publish="on")
    npc = table.npc("Ferryman")
    director.do("edit_character", member=npc, story=text)
    director.do("describe_npc", member=npc, want=text)
    paths = ("", "prep/", "history/sessions/1/", f"cast/{npc.pk}/")
    pages = "".join(map(director.html, paths))
    sent = {each["source"]: each for each in roll_buttons(pages)}
    assert sent.keys() == SOURCES.keys() - {"note"}
    for source, fields in sent.items():
        assert "Rain for" in whole_telling(director.do("roll_table", **fields, dice="1"))[0].quote
        status = 409 if source in ("desk", "prepared", "persona", "sheet") else 204
        assert table.ben.post("roll_table", **fields).status_code == status
    assert {"formula": "1d4"} in roll_buttons(table.ana.html(), "roll_dice")


def test_a_whisper_is_rolled_only_by_those_who_heard_it(table):
    table.ana.do("say", text=either("Left"), to=table.ben.seat)
    (sent,) = roll_buttons(table.ben.html())
    table.ben.do("roll_table", **sent)
    table.director.refused("roll_table", status=409, **sent)


def test_old_versions_have_no_buttons(table):
    note = write(table.ana, "Wick", RUMOURS)
    assert Editor(table.ana, note).save(text="Gone")
    html = table.ana.html(f"journal/{note.pk}/versions/")
    assert "Wolves" in html
    assert "/do/roll_" not in html


@pytest.fixture
def scene(table, ash):
    table.director.do("start_scene", title="The Market", cast=[ash])
    return TableState(table.campaign).scenes[0]


def test_plain_lines_make_a_table_that_is_prepared_edited_and_rolled(table):
    director = table.director
    director.do("prepare_scene", title="The Mill")
    prepared = PreparedScene.objects.get()
    director.refused("add_desk_table", prepared=prepared, text="Only one")
    director.refused("add_desk_table", prepared=prepared)
    director.do("add_desk_table", prepared=prepared, name="Noises", text="A creak\r\n\r\nA thud")
    item = DeskItem.objects.get()
    director.do("edit_desk_table", item=item, text="A creak\nA thud\nA scream")
    director.do("start_prepared_scene", prepared=prepared)
    assert "Noises Table, d3" in director.reads()
    director.do("roll_desk_table", item=item, dice="3")
    assert "A scream" in table.ana.reads()
    assert "Noises" not in table.ana.receives()
    assert DeskItem.objects.get().used


def test_pasted_ranges_are_kept_on_the_desk_and_never_numbered_anew(table, scene):
    table.director.refused("add_desk_table", scene=scene, text="1-2\tCalm\n4-5\tStorm")
    table.director.do("add_desk_table", scene=scene, text="1-5\tCalm\n6\tStorm %%a\tlie%%")
    table.director.do("roll_desk_table", item=DeskItem.objects.get(), dice="6")
    assert whole_telling(table.campaign.events.latest("sequence"))[0].throws[0].label == "d6"
    assert "Storm" in table.ana.reads()
    assert " lie" not in table.ana.reads()


def test_a_table_from_a_note_is_rolled_as_the_note_now_has_it(table, scene):
    director = table.director
    diary = write(director, "Diary", either("Hush"))
    note = write(director, "Wick", f"{either('Fog')}\n\n{RUMOURS}", "directors")
    html = director.html("do/add_desk_table/", scene=scene.pk)
    assert re.findall(r'<option value="\d+:(\w+)"', html) == ["Wick", "Rumours"]
    assert "Diary" not in words(html)
    director.refused("add_desk_table", scene=scene, from_note=f"{diary.pk}:Diary")
    director.do("add_desk_table", scene=scene, from_note=f"{note.pk}:Rumours")
    item = DeskItem.objects.get()
    assert Editor(director, note).save(text=RUMOURS.replace("Wolves", "Bears"))
    director.do("roll_desk_table", item=item, dice="1")
    assert "Bears" in table.ana.reads()
    assert Editor(director, note).save(text="No more.")
    director.refused("roll_desk_table", status=409, item=item)


def test_of_older_notes_the_picker_offers_the_first_table(table, scene, monkeypatch):
    monkeypatch.setattr("campaigns.roll_tables.desk.NOTES_READ", 1)
    director = table.director
    old = write(director, "Wick", RUMOURS, "directors")
    new = write(director, "Ford", either("Fog"), "directors")
    html = director.html("do/add_desk_table/", scene=scene.pk)
    assert re.findall(r'<option value="(\d+:\w*)"', html) == [f"{new.pk}:Ford", f"{old.pk}:"]
    director.do("add_desk_table", scene=scene, from_note=f"{old.pk}:")
    assert DeskItem.objects.get().heading == "Rumours"
