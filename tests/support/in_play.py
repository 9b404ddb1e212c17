"""Places, Scenes set at them, and what play writes on a page."""

from campaigns.engine.projection.panels import panels
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Note, Scene
from tests.support.journal import write


def place(table, title, audience="shared", text=""):
    return write(table.director, title, text, audience, topic="place")


def start(table, title="", *npcs, **fields):
    """A Scene with every Lead."""
    cast = [*TableState(table.campaign).leads, *npcs]
    table.director.do("start_scene", title=title, cast=cast, **fields)
    return Scene.objects.latest("pk")


def view_of(person, name, page, subject=0):
    drawn = panels(TableState(person.table.campaign), Viewer.of(person.seat), page, subject)
    return next(each.view for each in drawn if each.name == name)


def record(person, subject):
    page = "journal_note" if isinstance(subject, Note) else "sheet"
    return view_of(person, "in_play", page, subject.pk)
