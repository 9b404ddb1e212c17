import pytest

from campaigns.models import Note, Relation
from campaigns.world.journal.picking import key_of
from rules import limits
from tests.support.campaign_files import check_moves, exported, imported, spread_ids, text_of
from tests.support.journal import Editor, send, write
from tests.support.relations import listed, relate, section
from tests.support.table import Table


@pytest.fixture
def table(db):
    table = Table()
    table.ash, table.tallow = table.lead("Ash", table.ana), table.npc("Tallow")
    table.wick = write(table.director, "Wick", audience="shared")
    return table


def page_of(table, member, audience):
    page = write(table.director, member.character.name, audience=audience, topic="person")
    Note.objects.filter(pk=page.pk).update(member=member)
    return page


def test_a_directors_relation_is_secret_until_revealed_and_again_once_hidden(table):
    dee, ana = table.director, table.ana
    debt = relate(dee, table.ash, "is indebted to", "Tallow")
    assert listed(dee, table.ash) == listed(dee, table.tallow) == ["Ash is indebted to Tallow"]
    assert "indebted" not in ana.receives()
    ana.refused("remove_relation", status=409, relation=debt)

    dee.do("reveal_relation", relation=debt)
    dee.refused("reveal_relation", status=409, relation=debt)
    assert listed(ana, table.tallow) == ["Ash is indebted to Tallow"]
    assert "Ash is indebted to Tallow" in ana.reads()

    dee.do("edit_relation", relation=debt, words="is deeply indebted to")
    dee.do("hide_relation", relation=debt)
    assert "indebted" not in ana.receives()
    dee.do("undo")
    assert "Ash is indebted to Tallow" in ana.reads()
    dee.do("remove_relation", relation=debt)
    assert "indebted" not in ana.receives()
    assert listed(dee, table.ash) == []


def test_it_reads_rightly_from_each_end(table):
    dee = table.director
    hunt = relate(dee, table.ash, "hunts", "Tallow", way="backwards")
    assert listed(dee, table.ash) == listed(dee, table.tallow) == ["Tallow hunts Ash"]
    dee.do("edit_relation", relation=hunt, way="backwards")
    assert listed(dee, table.ash) == listed(dee, table.tallow) == ["Ash hunts Tallow"]
    dee.do("edit_relation", relation=hunt, way="mutual", words="loves")
    assert listed(dee, table.ash) == ["Ash loves Tallow"]
    assert listed(dee, table.tallow) == ["Tallow loves Ash"]


def test_a_player_adds_known_ones_and_changes_only_their_own(table):
    ana, ben = table.ana, table.ben
    relate(table.director, table.ash, "was born in", "Wick")
    own = relate(ana, table.ash, "was born in", "Wick")
    assert listed(ben, table.wick) == ["Ash was born in Wick"]
    ben.refused("edit_relation", status=403, relation=own, words="burnt")
    ben.refused("remove_relation", status=403, relation=own)
    ana.do("edit_relation", relation=own, words="left")
    assert listed(ben, table.wick) == ["Ash left Wick"]
    ana.do("remove_relation", relation=own)
    assert listed(ben, table.wick) == []


def test_what_cannot_be_a_relation_is_refused(table, monkeypatch):
    ana, fields = table.ana, {"page": key_of(table.ash), "words": "likes"}
    plot = write(table.director, "The plot", audience="directors")
    relate(ana, table.ash, "likes", "Tallow", way="mutual")
    for other in ("Ash", "Tallow", "The plot", "Nobody", ""):
        ana.refused("add_relation", other=other, **fields)
    ana.refused("add_relation", page=key_of(table.tallow), words="LIKES", other="Ash")
    ana.refused("add_relation", page=key_of(table.ash), words="is %%not%%", other="Wick")
    ana.refused("add_relation", status=409, page=key_of(plot), words="names", other="Ash")
    monkeypatch.setattr(limits, "RELATIONS", 1)
    ana.refused("add_relation", other="Wick", **fields)
    relate(table.ben, table.ash, "likes", "Wick")


def test_a_private_page_takes_no_part(table):
    ana = table.ana
    diary = write(ana, "Diary", audience="shared")
    relation = relate(ana, table.ash, "wrote", "Diary")
    assert Editor(ana, diary).save(audience="private", title="Treason")
    assert listed(ana, table.ash) == listed(table.director, table.ash) == []
    assert section(ana, "relations", diary) is None
    ana.refused("edit_relation", status=409, relation=relation, words="hides")
    ana.refused("add_relation", page=key_of(table.ash), words="plans", other="Treason")
    content = exported(table)
    assert "Treason" not in text_of(content)
    copy = imported(content)
    assert listed(copy.director, copy.member("Ash")) == []


def test_one_to_something_hidden_is_hidden_and_shows_with_it(table):
    dee, ana = table.director, table.ana
    cult, spy = write(dee, "The cult", audience="directors"), table.npc("Spy", hidden="on")
    relate(dee, cult, "infests", "Wick", known="on")
    relate(dee, spy, "surveils", "Wick", known="on")
    assert [each.waits for each in section(dee, "relations", table.wick).listed] == [True, True]
    assert not {"infests", "surveils"} & set(ana.receives().split())
    assert ana.html("relations/", of=key_of(cult)) == ana.html("relations/", of="note:0")

    assert Editor(dee, cult).save(audience="shared")
    dee.do("edit_character", member=spy, hidden="")
    assert listed(ana, table.wick) == ["The cult infests Wick", "Spy surveils Wick"]
    send(dee, f"journal/{cult.pk}/bin/")
    assert listed(ana, table.wick) == listed(dee, table.wick) == ["Spy surveils Wick"]


@pytest.mark.parametrize("audience", ["shared", "directors"])
def test_a_disguise_keeps_the_two_names_apart(table, audience):
    dee, ana, tallow = table.director, table.ana, table.tallow
    page = page_of(table, tallow, audience)
    relate(dee, tallow, "raised", "Ash", known="on")
    dee.do("edit_character", member=tallow, alias="Beggar")
    relate(ana, tallow, "begs in", "Wick")
    assert listed(ana, tallow) == ["Beggar begs in Wick"]
    if audience == "shared":
        assert listed(ana, page) == listed(ana, table.ash) == ["Tallow raised Ash"]
        relate(ana, tallow, "resembles", "Tallow")
    else:
        assert listed(ana, table.ash) == []

    dee.do("edit_character", member=tallow, alias="Monk")
    assert listed(ana, tallow) == listed(ana, table.wick) == []
    dee.do("edit_character", member=tallow, alias="")
    assert listed(ana, tallow)[:2] == ["Tallow begs in Wick", "Tallow raised Ash"]


def test_a_director_is_warned_before_telling_of_a_disguise_or_a_secret_name(table):
    dee, ana = table.director, table.ana
    old = relate(dee, table.tallow, "raised", "Ash", known="on")
    dee.do("edit_character", member=table.tallow, alias="Beggar")
    assert "Beggar" in dee.refused("reveal_relation", relation=old)
    dee.do("reveal_relation", relation=old, overrule="on")
    assert listed(ana, table.tallow) == ["Beggar raised Ash"]

    slip = relate(dee, table.ash, "met Tallow in", "Wick")
    assert "Tallow" in dee.refused("reveal_relation", relation=slip)
    assert "Tallow" in dee.refused("edit_relation", relation=old, words="is Tallow to")


def test_a_page_that_steps_on_stage_keeps_its_relations(table):
    dee = table.director
    page = write(dee, "Reeve", audience="directors", topic="person")
    relate(dee, page, "rules", "Wick", known="on")
    reeve = table.npc("Reeve", page=page.pk)
    assert listed(dee, reeve) == listed(table.ana, reeve) == ["Reeve rules Wick"]
    dee.do("undo")
    assert listed(dee, page) == ["Reeve rules Wick"]
    assert listed(table.ana, table.wick) == []


def test_an_older_relation_is_taken_back_from_under_a_later_one(table):
    first = relate(table.director, table.ash, "owes", "Tallow", known="on")
    relate(table.ana, table.ash, "left", "Wick")
    table.director.do("take_back", sequence=first.told_at[0])
    assert listed(table.ana, table.ash) == ["Ash left Wick"]


def test_relations_move_with_their_campaign(db):
    spread_ids()
    table = Table()
    ash, _ = table.lead("Ash", table.ana), write(table.director, "Wick", audience="shared")
    relate(table.ana, ash, "left", "Wick")
    relate(table.director, ash, "burnt", "Wick")
    copy = check_moves(table)
    assert listed(copy.ana, copy.member("Ash")) == ["Ash left Wick"]
    copy.ana.do("remove_relation", relation=Relation.objects.get(campaign=copy.id, secret=False))
    assert "left Wick" not in copy.ana.reads()
