"""Bookkeeping is folded away, and what happens in the story is not."""

from campaigns.engine.lines import Line
from campaigns.engine.old_chores import with_old_chores
from campaigns.engine.projection.log import LONGEST_PAGE, PAGE, event_view, log_page
from campaigns.engine.projection.viewer import Viewer
from tests.support.history import pad


def view(table, event):
    event.refresh_from_db()
    return event_view(event, Viewer.of(table.director.seat))


def as_stored_before(event):
    for line in (*(event.facts or ()), *(event.secret_facts or ())):
        line.pop("chore", None)
    event.save()
    return event


def test_new_and_old_events_fold_alike(table, ash):
    do = table.director.do
    spy = table.npc("Spy", hidden="on")
    events = [
        do("prepare_scene", title="Later"),
        do("edit_character", member=ash, name="Ash", pronouns="they"),
        do("edit_character", member=spy, name="Spy", hidden=""),
        do("damage", members=ash, amount=2),
    ]
    chores = [view(table, event).is_chore for event in events]
    assert chores == [True, True, False, False]
    assert [len(view(table, event).folded) for event in events] == [0, 0, 1, 0]
    assert [view(table, as_stored_before(event)).is_chore for event in events] == chores


def test_a_star_brings_a_chore_out(table):
    event = table.director.do("prepare_scene", title="Later")
    table.director.do("star", sequence=event.sequence, starred="on")
    assert not view(table, event).is_chore


def test_a_page_of_chores_reaches_back_to_the_story_and_skips_nothing(table):
    chore, deed = Line("Ash", "is edited", chore=True), Line("Ash", "waits")
    padding = pad(table, [deed] * 50 + [chore] * (LONGEST_PAGE + 50) + [deed] * 45 + [chore] * 60)
    pages, before = [], padding[-1] + 1
    while before:
        page = log_page(table.id, Viewer.of(table.ana.seat), before=before)
        pages.insert(0, page.events)
        before = page.earlier_than
    assert sum(not event.is_chore for event in pages[-1]) == PAGE
    assert max(map(len, pages)) == LONGEST_PAGE
    assert [event.sequence for page in pages for event in page] == list(range(1, padding[-1] + 1))


def test_a_page_holds_fewer_long_posts_and_skips_none(table):
    posts = pad(table, [Line("Ash", "", f"Post{n}. {'word ' * 1990}") for n in range(14)])
    pages, before = [], posts[-1] + 1
    while before:
        page = log_page(table.id, Viewer.of(table.ana.seat), before=before)
        pages.insert(0, [event.sequence for event in page.events])
        before = page.earlier_than
    assert max(map(len, pages)) == 4
    assert [sequence for page in pages for sequence in page] == posts
    latest = table.ana.html("history/")
    assert ("Post13." in latest, "Post0." in latest) == (True, False)


def test_only_directors_can_tell_which_npc_spoke(table, ash):
    said = table.director.do("say", text="Halt", speaker=(guard := table.npc("Guard")).pk)
    assert str(guard.pk) in view(table, said).speaker.split()[2:]
    assert event_view(said, Viewer.of(table.ana.seat)).speaker.split()[2:] == []


def test_a_ready_made_lead_takes_the_stage_in_sight():
    entrance = (Line("Ines", "joins the party"),)
    assert with_old_chores("begin_lead", entrance) == entrance
