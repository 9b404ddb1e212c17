import pytest

from campaigns.models import Clock, Thread
from campaigns.models.d12 import Consequence
from campaigns.models.d20 import Complication
from rules import limits
from tests.support.table import Table, told
from tests.support.taking_back import built_on, only_it_goes

pytestmark = pytest.mark.django_db


def add(table, title="The lamps go out", segments=4, **fields):
    table.director.do("add_clock", title=title, segments=segments, **fields)
    return Clock.objects.get(campaign=table.id, title=title)


def filled(clock):
    clock.refresh_from_db()
    return clock.filled


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_a_clock_on_stage_ticks_for_everyone_until_it_is_full(ruleset):
    table = Table(ruleset=ruleset)
    clock = add(table, segments=2, on_stage="on")
    table.ana.refused("tick_clock", status=403, clock=clock)
    first = table.director.do("tick_clock", clock=clock)
    assert first.facts
    assert "1 of 2" in table.ana.reads()
    assert "1 of 2" in table.ana.reads("screen/")
    assert f"loose-clock-{clock.pk}" not in table.director.html()

    table.director.do("tick_clock", clock=clock)
    assert f"loose-clock-{clock.pk}" in table.director.html()
    assert f"loose-clock-{clock.pk}" not in table.ana.html()
    table.director.refused("tick_clock", status=409, clock=clock)

    table.director.do("edit_clock", clock=clock, filled=0)
    assert filled(clock) == 0
    assert f"loose-clock-{clock.pk}" not in table.director.html()
    table.director.do("edit_clock", clock=clock, put_away="on")
    assert f"stage-clock-{clock.pk}" not in table.ana.html()
    assert "lamps" in table.ana.reads("history/", q="lamps")


def test_a_clock_is_secret_unless_it_is_put_on_stage(table):
    clock = add(table, segments=2)
    table.director.do("tick_clock", clock=clock)
    table.director.do("tick_clock", clock=clock)
    assert f"loose-clock-{clock.pk}" in table.director.html()
    assert "lamps" in table.director.reads("prep/")
    assert "lamps" not in table.ana.receives()


@pytest.mark.parametrize(
    "numbers", [{"segments": 1}, {"segments": 13}, {"segments": 4, "filled": 5}, {"segments": "x"}]
)
def test_numbers_that_no_clock_has_are_refused(table, numbers):
    table.director.refused("add_clock", title="The tide", **numbers)


def test_resizing_keeps_what_is_filled(table):
    clock = add(table, filled=3)
    table.director.do("edit_clock", clock=clock, segments=8)
    assert (filled(clock), clock.segments) == (3, 8)
    table.director.refused("edit_clock", clock=clock, segments=2)


def test_there_is_room_for_only_so_many(table, monkeypatch):
    monkeypatch.setattr(limits, "CLOCKS", 1)
    clock = add(table)
    table.director.refused("add_clock", title="The tide", segments=4)
    table.director.do("edit_clock", clock=clock, put_away="on")
    add(table, "The tide")


def test_a_secret_name_in_a_title_is_warned_of_as_the_clock_goes_on_stage(table):
    table.npc("Orsino", hidden="on")
    clock = add(table, "Orsino wakes")
    assert "Orsino" in table.director.refused("edit_clock", clock=clock, on_stage="on")
    table.director.refused("add_clock", title="Orsino hunts", segments=4, on_stage="on")


def test_a_tick_is_taken_back_alone_unless_a_later_one_filled_the_clock(table):
    clock = add(table, segments=3, on_stage="on")
    first, second = (table.director.do("tick_clock", clock=clock) for _ in range(2))
    only_it_goes(table, first)
    assert filled(clock) == 1
    table.director.do("tick_clock", clock=clock)
    last = table.director.do("tick_clock", clock=clock)
    assert built_on(table, second) == [last]
    assert filled(clock) == 1


def test_a_clock_that_was_wound_back_owes_nothing_to_earlier_ticks(table):
    clock = add(table)
    early = table.director.do("tick_clock", clock=clock)
    table.director.do("edit_clock", clock=clock, filled=0)
    table.director.do("tick_clock", clock=clock)
    only_it_goes(table, early)
    assert filled(clock) == 1


def test_taking_back_its_staging_takes_its_later_lines_from_the_players(table):
    clock = add(table)
    staged = table.director.do("edit_clock", clock=clock, on_stage="on")
    ticked = table.director.do("tick_clock", clock=clock)
    assert built_on(table, staged) == [ticked]
    assert "lamps" not in table.ana.receives()


def complication(table):
    ash = table.lead("Ash", table.ana)
    return Complication.objects.create(campaign_id=table.id, member=ash, cause="A slip", sequence=1)


def test_settling_a_complication_can_tick_a_clock(table):
    waiting = complication(table)
    clock = add(table)
    assert f"&quot;clock&quot;: {clock.pk}" in table.director.html()
    event = table.director.do("settle_complication", complication=waiting, clock=clock)
    assert filled(clock) == 1
    assert len(told(event)) == 2
    assert "Complication" in event.text.title()
    assert "lamps" not in table.ana.receives()


def test_a_clock_made_secret_again_leaves_the_players_but_what_ticked_it_stays(table):
    waiting = complication(table)
    clock = add(table, on_stage="on")
    table.director.do(
        "settle_complication", complication=waiting, description="A jar falls", clock=clock
    )
    table.director.do("edit_clock", clock=clock, title="The dark comes")
    table.director.do("edit_clock", clock=clock, on_stage="")
    received = table.ana.receives()
    assert "A jar falls" in received
    assert "lamps" not in received
    assert "dark comes" not in received
    table.director.do("undo")
    assert "lamps" in table.ana.reads()


def test_a_consequence_that_is_suffered_can_tick_a_clock():
    table = Table(ruleset="d12")
    table.director.do("start_scene", title="The Ford")
    clock = add(table, on_stage="on")
    scene = table.campaign.events.first().scene
    table.director.do("begin_tension", scene=scene, consequences="The river rises")
    assert f"&quot;clock&quot;: {clock.pk}" in table.director.html()
    fields = {"consequence": Consequence.objects.get(), "outcome": "suffered"}
    table.director.do("settle_consequence", clock=clock, **fields)
    assert filled(clock) == 1


def thread(table, **fields):
    table.director.do("keep_thread", text="Pay the ferryman", kind="debt", **fields)
    return Thread.objects.get()


def test_a_clock_shows_with_its_thread_and_its_ticks_move_it(table):
    debt = thread(table)
    clock = add(table, thread=debt, on_stage="on")
    ticked = table.director.do("tick_clock", clock=clock)
    assert "1 of 4" in table.ana.reads("threads/")
    assert f"history/{ticked.sequence}/" in table.ana.html(f"threads/{debt.pk}/")


def test_a_secret_clock_leaves_no_trace_on_a_shared_thread(table):
    waiting, debt = complication(table), thread(table)
    before = table.ana.html(f"threads/{debt.pk}/")
    clock = add(table, thread=debt)
    table.director.do("tick_clock", clock=clock)
    table.director.do("settle_complication", complication=waiting, clock=clock)
    assert table.ana.html(f"threads/{debt.pk}/") == before


def test_a_clock_on_stage_tells_nothing_of_its_secret_thread(table):
    clock = add(table, thread=thread(table, secret="on"), on_stage="on")
    table.director.do("tick_clock", clock=clock)
    assert "ferryman" not in table.ana.receives()
