import pytest

from campaigns.models import Revelation
from tests.support.campaign_files import exported, imported
from tests.support.journal import Editor, roll_buttons, titles, write
from tests.support.table import Table

TEXT = """Forty roofs. %%Zcomment%%

> [!secret]
> Zclapper, with [[Zplot]].

One bell.

> [!secret]
> Zother."""


@pytest.fixture
def town(table):
    write(table.director, "Zplot", audience="directors")
    return write(table.director, "Gull", TEXT, "shared", properties="age: %%Zold%%")


def buttons(table, note):
    return roll_buttons(table.director.html(f"journal/{note.pk}/"), "reveal_secret")


def reads(person, note):
    return person.reads(f"journal/{note.pk}/")


def test_a_block_is_revealed_to_one_then_to_all(table, town):
    to_all, to_ana, *_ = sent = buttons(table, town)
    assert len(sent) == 2 * 3
    table.director.do("reveal_secret", **to_ana)
    table.director.refused("reveal_secret", status=409, **to_ana)
    told = reads(table.ana, town)
    assert told.index("roofs") < told.index("Zclapper, with something") < told.index("One bell")
    assert "Zclapper, with something" in table.ana.reads()
    assert "Zclapper" not in table.ben.receives() + Editor(table.ana, town).text
    assert Editor(table.ana, town).save(title="Gull Harbour")

    table.director.do("reveal_secret", **to_all)
    assert "Zclapper" in table.ben.reads()
    assert reads(table.ana, town).count("Zclapper") == 1
    assert not any(z in table.ana.receives() for z in ("Zcomment", "Zplot", "Zother", "Zold"))
    assert titles(imported(exported(table)).ben, q="zclapper") == ["Gull Harbour"]


@pytest.mark.parametrize("button", [0, 1])
@pytest.mark.parametrize("way", ["undo", "hide_secret"])
def test_a_reveal_is_taken_back_without_a_trace(table, town, button, way):
    table.director.do("reveal_secret", **buttons(table, town)[button])
    table.director.do(way, revelation=Revelation.objects.get())
    assert "Zclapper" not in table.ana.receives()
    table.director.do("redo" if way == "undo" else "undo")
    assert "Zclapper" in reads(table.ana, town)
    assert "Zclapper" in table.ana.reads()


def test_players_keep_what_they_were_told_and_get_no_later_words(table, town):
    to_all = buttons(table, town)[0]
    table.director.do("reveal_secret", **to_all)
    assert Editor(table.director, town).save(text=TEXT.replace("Zclapper", "Zclapper and Zmore"))
    assert "Zclapper, with something" in reads(table.ana, town)
    assert "Zmore" not in table.ana.receives()
    table.director.refused("reveal_secret", status=409, **to_all)


def test_a_secret_of_an_unshared_page_does_not_name_it(table):
    table.npc("Orsino", hidden="on")
    plot = write(table.director, "Zplot", "> [!secret]\n> Orsino lies.", "directors")
    assert "Orsino" in table.director.refused("reveal_secret", **buttons(table, plot)[0])
    table.director.do("reveal_secret", overrule="on", **buttons(table, plot)[0])
    assert "Orsino lies." in table.ana.reads()
    assert "Zplot" not in table.ana.receives()


def test_another_tables_secret_is_out_of_reach(table, town):
    sent = buttons(table, town)[0]
    table.director.do("reveal_secret", **sent)
    other = Table("Another").director
    other.refused("reveal_secret", status=409, **sent)
    other.refused("hide_secret", status=409, revelation=Revelation.objects.get())


def test_a_comment_is_revealed_neither_inside_a_block_nor_as_an_item(table):
    text = "- %%Zitem%%\n\nA town.\n\n> [!secret]\n> A tunnel.%%Zaside%%\n%%Zmore%%\n> It floods."
    town = write(table.director, "Gull", text, "shared")
    to_all, _, _ = buttons(table, town)
    table.director.do("reveal_secret", **to_all)
    assert "A tunnel. It floods. Told to everyone" in reads(table.ana, town)
    assert not any(z in table.ana.receives() for z in ("Zitem", "Zaside", "Zmore"))
    assert reads(table.director, town).count("A tunnel.") == 1
    assert buttons(table, town) == []
