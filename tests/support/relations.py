"""Making and reading relations and dates."""

from campaigns.engine.projection.panels import panels
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Note, Relation, WorldDate
from campaigns.world.journal.picking import key_of


def relate(person, page, words, other, **fields):
    person.do("add_relation", page=key_of(page), words=words, other=other, **fields)
    return Relation.objects.latest("pk")


def date_page(table, page, words, **fields):
    table.director.do("date_page", page=key_of(page), preset="on", words=words, **fields)
    return WorldDate.objects.filter(campaign=table.id, words=words).first()


def panel(person, name, page, subject=0):
    drawn = panels(TableState(person.table.campaign), Viewer.of(person.seat), page, subject)
    return next(each.view for each in drawn if each.name == name)


def section(person, name, page):
    return panel(person, name, "journal_note" if isinstance(page, Note) else "sheet", page.pk)


def listed(person, page):
    """Each relation on a page, as it reads."""
    found = []
    for each in section(person, "relations", page).listed:
        ends = (each.other.name, each.name) if each.inward else (each.name, each.other.name)
        found.append(f" {each.words} ".join(ends))
    return found


def timeline(person, page=1):
    """What each date carries, in order."""
    return [
        (date.words, *(each.title for each in date.scenes), *(each.name for each in date.pages))
        for date in panel(person, "dates", "timeline", page).dates
    ]
