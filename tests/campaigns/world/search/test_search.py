import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Campaign, Note, Revelation
from campaigns.world.journal.indexing import reindex
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.revealing import block_key
from campaigns.world.journal.searching import matching_pages
from campaigns.world.journal.secrets import Body
from rules.models import Pack
from rules.models.d20 import NpcTemplate
from rules.search.query import Query
from tests.support.d12_table import D12Table
from tests.support.desk import Desk
from tests.support.journal import Editor, hand_out, send, write
from tests.support.threads import keep


def results(person, typed, within="", **query):
    response = person.get("search/", q=typed, **{"in": within}, **query)
    assert response.status_code == 200
    return response.context["results"]


def found(person, typed, within="", **query):
    return [each.found.name for each in results(person, typed, within, **query)]


def kinds(person, typed):
    return {each.found.kind for each in results(person, typed)}


def many_pages(table, count, text):
    seat = table.director.seat
    whose = {"campaign_id": table.id, "author": seat, "editor": seat, "audience": "shared"}
    pages = (Note(title=f"Leaf {n:03}", text=text, topic="other", **whose) for n in range(count))
    reindex(Note.objects.bulk_create(pages))


def test_names_come_first_then_whole_words_then_parts_from_every_source(table):
    write(table.director, "A tower", "Nothing here.", "shared")
    write(table.director, "Debts", "We **owe** the ferryman.", "shared")
    write(table.director, "What we owe", "", "shared")
    table.ana.do("say", text="I owe you one")
    table.ben.do("say", text="Mind the flowers")
    names = found(table.ana, "owe")
    assert names[:2] == ["What we owe", "Debts"]
    assert names.index("Ana") < min(names.index("A tower"), names.index("Prowess"))
    assert found(table.ana, "owe", "story") == ["Ana", "Ben"]
    assert found(table.ana, "“owe”", "world") == ["What we owe", "Debts"]
    assert "We <mark>owe</mark> the" in table.ana.html("search/quick/", q="owe")


def test_a_director_finds_every_kind_and_a_player_only_what_they_were_shown(table):
    director, desk = table.director, Desk(table)
    table.npc("Quillon", hidden="on")
    director.do("describe_npc", member=table.npc("Pedlar"), want="A quillon")
    write(director, "Plans", "The quillon.", "directors")
    director.do("prepare_scene", title="Ford", description="A quillon.")
    desk.add("add_clues", "A quillon in the mud", scene=desk.start("Bridge"))
    letter = hand_out(table, "Letter", text="Bring the quillon. %%And a zither.%%")
    keep(director, "Find the quillon", secret="on")
    send(table.ben, f"cast/{desk.ash.pk}/note/", text="Has a quillon", seen="")
    assert kinds(director, "quillon") >= {
        *("Person", "Page", "Prepared Scene", "Desk: clue", "Handout", "Promise", "Story")
    }
    assert "Pedlar" in found(director, "quillon", "world")
    assert "Private notes" not in kinds(director, "quillon")
    assert found(table.ben, "quillon") == ["Your notes on Ash"]
    assert found(table.ana, "quillon") == []
    director.do("reveal_handout", handout=letter, overrule="on")
    assert found(table.ana, "quillon", "handouts") == ["Letter"]
    assert (found(table.ana, "zither"), found(director, "zither", "handouts")) == ([], ["Letter"])


def test_a_phrase_in_another_script_is_not_tried_in_every_possible_way(table):
    """With any such letter taken for a gap between words, the second search would never end."""
    table.ana.do("say", text="Нет, " + "да, " * 300)
    assert found(table.ana, '"нет да да"', "story") == ["Ana"]
    assert found(table.ana, f'"{"да " * 12}нет"', "story") == []


def test_a_disguised_npc_is_found_only_by_the_alias(table):
    table.npc("Orsino", alias="The stranger")
    assert found(table.ana, "orsino") == []
    assert found(table.ana, "stranger", "world") == ["The stranger"]
    assert found(table.director, "stranger", "world") == ["Orsino"]


def test_the_compendium_keeps_its_secrets_and_a_rule_has_other_names(table):
    npc = NpcTemplate.objects.filter(pack__in=Pack.objects.filter(is_starter=True)).first()
    assert npc.name in found(table.director, npc.name, "compendium")
    assert npc.name not in found(table.ana, npc.name, "compendium")
    assert found(table.ana, "non-player character", "rules")[0] == "NPC"


def test_aliases_are_names_and_tags_and_properties_are_words(table):
    head = "---\naliases: Zoë\ntags: smuggler\nruler: Anselm\n---\n"
    write(table.ana, "Wick", f"{head}A town.")
    write(table.ana, "Aardvark", "Zoe was here.")
    assert found(table.ana, "zoe", "world") == ["Wick", "Aardvark"]
    assert found(table.ana, "smuggler anselm town", "world") == ["Wick"]
    assert found(table.ana, "aliases", "world") == []


def test_a_link_is_found_by_the_name_that_its_reader_knows(table):
    reeve = write(table.director, "Reeve Anselm", "", "directors")
    write(table.director, "Wick", "It owes [[Reeve Anselm]] dearly.", "shared", overrule="on")
    assert Editor(table.director, reeve).save(title="Bishop Anselm")
    for typed in ("bishop", '"owes bishop"', '"anselm dearly"', '"owes bishop anselm dearly"'):
        assert "Wick" in found(table.director, typed, "world")
        assert found(table.ana, typed, "world") == []
    assert found(table.director, "reeve", "world") == []


def test_a_secret_moves_no_hit_until_it_is_revealed(table):
    block = "\n\n> [!secret]\n> They owe the zither."
    abbey = write(table.director, "Abbey", f"A tower.{block}", "shared")
    write(table.director, "Bridge", "They owe.", "shared")
    assert found(table.director, "owe", "world") == ["Abbey", "Bridge"]
    assert found(table.ana, "owe", "world") == ["Bridge", "Abbey"]
    assert "zither" not in table.ana.html("search/", q="owe")
    key = block_key(Body.of(abbey).secrets[0])
    table.director.do("reveal_secret", note=abbey.pk, block=key, seat=table.ana.seat)
    assert Editor(table.director, abbey).save(text="A tower.")
    assert (found(table.ana, "zither", "world"), found(table.ben, "zither")) == (["Abbey"], [])
    table.director.do("hide_secret", revelation=Revelation.objects.get().pk)
    assert found(table.ana, "zither") == []


def test_a_player_finds_their_own_secret_after_others_have_edited_the_page(table):
    page = write(table.director, "Wick", "A town.", "shared")
    assert Editor(table.ana, page).save(text="A town. %%I hid the zither%%")
    assert Editor(table.ben, page).save(text="A big town.")
    assert (found(table.ana, "zither"), found(table.ben, "zither")) == (["Wick"], [])


def test_pages_of_results_neither_repeat_nor_skip(table):
    many_pages(table, 135, "A zither.")
    listed = [name for n in range(1, 16) for name in found(table.ana, "zither", page=n)]
    assert listed == [f"Leaf {n:03}" for n in range(135)]
    assert found(table.ana, "zither", page="x") == listed[:10]
    assert found(table.ana, "zither", page=10**8) == []


@pytest.mark.parametrize("typed", ["lute", "ute", '"a lute"', "leaf", "zither", "harp"])
def test_the_first_hits_take_few_queries_however_many_pages_there_are(table, typed):
    many_pages(table, 300, "A lute. %%A zither.%%")
    names = Names(TableState.snapshot(table.id), Viewer.of(table.ana.seat))
    with CaptureQueriesContext(connection) as queries:
        hit = next(matching_pages(names, Query.parse(typed)), None)
    assert bool(hit) == (typed not in ("zither", "harp"))
    assert len(queries) < 12


def test_the_longest_page_is_quoted_where_it_matches(table):
    many_pages(table, 1, f"{'A töwer. ' * 55_000}We owe the ferryman.")
    assert "We <mark>owe</mark> the ferryman" in table.ana.html("search/", q="owe")
    assert "We <mark>owe</mark> the ferryman" in table.ana.html("journal/", q="owe")


def test_what_is_typed_and_written_stays_text(table):
    write(table.ana, "<i>zither</i>", "<script>zither()</script>")
    for path in ("search/", "search/quick/"):
        html = table.ana.html(path, q='zither "<')
        assert "&lt;script&gt;<mark>zither</mark>" in html
        assert "<i>" not in html
    assert found(table.ana, "\0 % _ \\ (") == []


def dialog(person, typed):
    """What the first result's dialog has chosen."""
    first = results(person, typed)[0].found
    form = person.client.get(first.address, headers={"HX-Request": "true"}).context["form"]
    return first.address.split("/")[4], form.initial


def test_a_director_opens_a_command_with_its_choices_made(table, ash, bryn):
    command, chosen = dialog(table.director, "call Focus")
    assert (command, chosen["talent"]) == ("call_roll", "focus")
    _, chosen = dialog(table.director, "call cun ash bryn")
    assert (chosen["talent"], chosen["members"]) == ("cunning", f"{ash.pk},{bryn.pk}")
    assert dialog(table.director, "award XP")[0] == "award_xp"
    assert found(table.director, "call focus charm", "commands") == []
    assert "Command" not in kinds(table.ana, "call focus")


def test_only_what_can_be_done_now_is_offered(table):
    assert found(table.director, "call", "commands") == []
    assert found(table.director, "reveal handout", "commands") == []
    assert found(table.director, "game session", "commands") == ["Open a game session"]
    Campaign.objects.update(archived=True)
    assert found(table.director, "game session", "commands") == []


def test_a_gm_has_the_commands_of_three_phases(db):
    table = D12Table()
    command, chosen = dialog(table.gm, "call oru")
    assert (command, chosen["members"]) == ("call_task", str(table.oru.pk))
    assert dialog(table.gm, "begin tension")[0] == "begin_tension"
    assert found(table.gm, "calm", "commands") == found(table.gm, "award xp", "commands") == []


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_every_command_that_is_offered_opens(table, ash, ruleset):
    director = table.director if ruleset == "d20" else D12Table().gm
    offers = {
        each.found.address
        for letter in "abcdefghlnoprstw"
        for each in results(director, letter, "commands")
    }
    assert len(offers) > 12
    for address in offers:
        assert director.client.get(address, headers={"HX-Request": "true"}).status_code == 200
