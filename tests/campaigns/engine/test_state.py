"""The state reads what is in play, and whoever else is asked for."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine import loading
from campaigns.engine.live.reader import Reader
from campaigns.engine.projection.panels import PAGES
from campaigns.engine.runner.recorder import Recorder
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from campaigns.engine.runner.store import Memory
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Seat
from characters.derived.d12.sheet import Sheet as D12Sheet
from characters.derived.d20.inventory import slots_after
from characters.derived.d20.sheet import Sheet as D20Sheet
from characters.equipment.holding import described
from characters.models import ActiveCondition
from characters.models.d20 import Baggage, Item, Tweak
from rules.resolvers.effects import Lasts
from tests.benchmarks.tables import NPCS_A_SCENE, in_a_battle, in_a_fight
from tests.rules.authoring import row, stored
from tests.support.table import Table, told
from tests.support.watching import follower

# The table, the attacker's seat, the command, and its fields given a Lead and a foe.
ATTACKS = {
    "a Player's in Proscenium": (
        in_a_fight,
        1,
        "attack",
        lambda lead, foe: {"members": lead, "target": foe, "close_in": "on", "dice": "19 19 19"},
    ),
    "a Director's in Proscenium": (
        in_a_fight,
        0,
        "attack",
        lambda lead, foe: {"members": foe, "target": lead, "close_in": "on", "dice": "19"},
    ),
    "a Player's in Three Phases": (in_a_battle, 1, "attack", lambda lead, foe: {"member": lead}),
    "the GM's in Three Phases": (
        in_a_battle,
        0,
        "npc_attack",
        lambda lead, foe: {"members": foe, "target": lead, "attack": "Snap"},
    ),
}


@pytest.fixture
def work(monkeypatch):
    """Counts the rows that the state fetches, and the sheets that are built."""
    counts = Counter()

    def fetch(read, real=loading.fetch):
        rows = real(read)
        counts["rows"] += len(rows)
        return rows

    monkeypatch.setattr(loading, "fetch", fetch)
    for sheet in (D20Sheet, D12Sheet):

        def build(self, *arguments, real=sheet.__init__):
            counts["sheets"] += 1
            real(self, *arguments)

        monkeypatch.setattr(sheet, "__init__", build)
    return counts


@pytest.mark.parametrize(("make", "seat", "command", "fields"), ATTACKS.values(), ids=ATTACKS)
def test_an_attack_and_its_undo_cost_nothing_for_past_npcs(
    db, client, work, make, seat, command, fields
):
    costs = []
    for scenes in (2, 4):
        table = make(scenes * NPCS_A_SCENE, npcs_turn=seat == 0)
        streams = [follower(each) for each in Seat.objects.filter(campaign=table.id).order_by("pk")]
        Reader(table.id).read(streams)
        sent = fields(table.leads[0], table.foes[0])
        work.clear()
        for method, name, data, sender in (
            (client.get, command, sent, seat),
            (client.post, command, sent, seat),
            (client.post, "undo", {}, 0),
        ):
            headers = {"cookie": table.cookies[sender], "HX-Request": "true"}
            response = method(f"/tables/{table.id}/do/{name}/", data, headers=headers)
            assert response.status_code in (200, 204)
            assert all(Reader(table.id).read(streams)) or method == client.get
        costs.append(dict(work))
    assert costs[0] == costs[1]
    assert costs[0]["sheets"] >= 12


@pytest.fixture
def hermit(table, ash):
    """An NPC who is off stage, with one item."""
    hermit = table.npc("Hermit")
    Item.objects.create(character=hermit.character, improvised={"name": "Staff"})
    table.director.do("start_scene", title="The Road", cast=ash)
    return hermit


def test_someone_off_stage_is_read_when_asked_for_and_only_once(table, ash, hermit):
    state = TableState(table.campaign)
    assert state.at_hand == [ash]
    found = state.member(hermit.pk)
    (staff,) = state.rows_of(found, Item)
    assert state.owner(hermit.character_id) is found
    assert state.members == [ash, hermit]
    assert (state.members[1] is found, state.rows(Item)[0] is staff) == (True, True)


def test_a_later_read_keeps_what_was_changed_only_in_memory(table, ash, hermit):
    state = TableState(table.campaign)
    memory, lead = Recorder(state, Memory()), state.member(ash.pk)
    rope = memory.create(Item(character=hermit.character, improvised={"name": "Rope"}))
    staff, _ = state.rows_of(state.member(hermit.pk), Item)
    memory.update(staff, character=lead.character)
    memory.update(state.member(hermit.pk), hidden=True)
    assert state.rows_of(lead, Item) == [staff]
    assert state.rows_of(state.member(hermit.pk), Item) == [rope]
    assert [each.name for each in state.cast_names if each.is_secret] == ["Hermit"]
    memory.archive(staff)
    assert state.rows(Item) == [rope]


@pytest.mark.parametrize("make", [TableState, lambda campaign: TableState.snapshot(campaign.pk)])
def test_nobody_is_found_who_is_not_in_this_cast(table, hermit, make):
    stranger = Table("Elsewhere").npc("Stranger")
    table.director.do("remove_character", member=hermit)
    for member_id in (stranger.pk, hermit.pk, 2**70, None):
        assert make(table.campaign).find(CastMember, member_id) is None


def test_a_snapshot_asks_the_database_nothing_more(table, hermit, django_assert_num_queries):
    state = TableState.snapshot(table.id)
    table.director.do("remove_character", member=hermit)
    with django_assert_num_queries(0):
        assert len(state.rows_of(state.member(hermit.pk), Item)) == 1
        assert "Hermit" in [each.name for each in state.cast_names]


def test_work_that_a_command_breaks_into_is_done_again(table, hermit):
    def look(state):
        if state.campaign.sequence == before:
            table.director.do("remove_character", member=hermit)
            state.member(hermit.pk)
        return state.campaign.sequence

    before = table.campaign.sequence
    assert TableState.consult(table.id, look) == before + 1
    with pytest.raises(ZeroDivisionError):
        TableState.consult(table.id, lambda state: 1 / 0)


def test_a_stream_gets_no_mixture_of_before_and_after_a_command(table, hermit, monkeypatch):
    """Read at two moments, the Hermit would be in sight and have the name given in hiding."""
    before, seen = table.campaign.sequence, []

    def project(state, viewer, subject):
        in_sight = not state.member(hermit.pk).hidden
        if table.campaign.sequence == before:
            data = {"member": hermit.pk, "hidden": "on"}
            run(COMMANDS.at(table.campaign)["edit_character"], table.director.seat, data)
            Item.objects.update(improvised={"name": "Crown"})
        items = state.rows_of(state.member(hermit.pk), Item)
        seen.append(items[0].improvised["name"] if in_sight else "")
        return 987654 if seen[-1] == "Crown" else None

    own_sheet = "campaigns/tables/panels/own_sheet.html"
    monkeypatch.setitem(PAGES["table"].at(table.campaign), "own_sheet", (own_sheet, project))
    ana = follower(table.ana.seat)
    (delivery,) = Reader(table.id).read([ana])
    assert seen == ["Crown", ""]
    assert (b"987654" in delivery, ana.after) == (False, before + 1)


def test_a_stream_of_the_cast_page_makes_no_more_queries_for_more_npcs(table, hermit):
    def queries():
        stream = follower(table.director.seat)
        stream.page = "cast"
        with CaptureQueriesContext(connection) as made:
            assert b"Hermit" in Reader(table.id).read([stream])[0]
        return len(made)

    queries()
    few = queries()
    table.director.do("add_npc", name="Pilgrim", count=10)
    assert queries() == few


def test_the_secret_name_of_someone_off_stage_is_guarded(table, hermit):
    table.director.do("edit_character", member=hermit, hidden="on")
    assert "Hermit" in table.director.refused("say", text="The Hermit is watching.")


def test_taking_back_reaches_someone_off_stage(table, ash, hermit):
    hit = table.director.do("damage", members=hermit, amount=2)
    table.director.do("damage", members=hermit, amount=3)
    table.director.do("take_back", sequence=hit.sequence)
    assert table.sheet(hermit).hp.used == 3


def test_a_house_rule_reaches_someone_off_stage(db):
    table = Table(ruleset="d12")
    guard = table.npc("Guard", presence=7)
    table.director.do("harm", members=guard, amount=3)
    stats = table.sheet(guard).stats
    type(stats).objects.filter(pk=stats.pk).update(harm=7)
    assert told(table.director.do("house_rules", harm_limit=8))[-1].about == (guard.pk,)


def test_an_item_from_off_stage_brings_the_slots_of_its_tweak(table, ash, hermit):
    more_room = stored(row("carried", "capacity", capacity="slots", amount=2))
    Tweak.objects.create(item=Item.objects.get(), tweak="Pockets", tweak_effects=more_room)
    state = TableState(table.campaign)
    sheet = table.sheet(ash)
    (staff,) = state.rows_of(state.member(hermit.pk), Item)
    after = slots_after(sheet, gaining=[described(state, staff)])
    assert after.maximum == sheet.slots.maximum + 2


def test_a_weakness_of_someone_off_stage_is_checked_for_secret_names(db):
    table = Table(ruleset="d12")
    table.npc("Orsino", hidden="on")
    guard = table.npc("Guard", presence=7)
    weakness = {"member": guard, "weakness": "Fears Orsino"}
    table.director.do("write_weakness", member=guard, name="Fears Orsino")
    assert "Orsino" in table.director.refused("reveal_weakness", **weakness)
    table.director.do("reveal_weakness", overrule="on", **weakness)


def test_a_stream_survives_a_condition_caused_by_a_lead_who_has_left(table, ash, bryn, hermit):
    Baggage.objects.create(character=bryn.character, name="Old wound", agreed=False)
    ActiveCondition.objects.create(
        character=ash.character, name="Dazed", lasts=Lasts.SCENE, caused_by=bryn.character
    )
    table.director.do("remove_character", member=bryn, overrule="on")
    streams = [follower(table.director.seat) for _ in range(3)]
    for stream, member in zip(streams, (ash, hermit), strict=False):
        stream.page, stream.subject = "sheet", member.pk
    *_, at_the_table = Reader(table.id).read(streams)
    assert (b"Dazed" in at_the_table, b"Old wound" in at_the_table) == (True, False)
