"""Taking back one action as a Director would, and proving that Redo is its exact opposite."""

import re

from tests.support.table import snapshot


def undone(event):
    event.refresh_from_db()
    return event.undone


def built_on(table, event):
    """Take it back, agreeing to whatever is asked. Returns the Events that the dialog listed."""
    director, before = table.director, snapshot()
    standing = set(table.campaign.events.filter(undone=False))
    dialog = director.html("do/take_back/", sequence=event.sequence)
    along = re.search(r'name="along"(?: value="([\d,]*)")?', dialog)[1] or ""
    if along:
        director.refused("take_back", sequence=event.sequence)
    director.do("take_back", sequence=event.sequence, along=along)
    after = snapshot()
    director.do("redo")
    assert snapshot() == before
    director.do("take_back", sequence=event.sequence, along=along)
    assert snapshot() == after
    listed = [table.campaign.events.get(sequence=n) for n in along.split(",") if n]
    assert {each for each in standing if undone(each)} == {event, *listed}
    return listed


def only_it_goes(table, event):
    assert built_on(table, event) == []
