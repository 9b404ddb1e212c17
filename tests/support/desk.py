"""A table in its first Scene, for tests of the Director's desk."""

from campaigns.engine.state import TableState
from campaigns.models import DeskItem, PreparedScene
from campaigns.scenes.desk.places import items_in


class Desk:
    def __init__(self, table):
        self.table, self.dee, self.ana, self.ben = table, table.director, table.ana, table.ben
        self.ash, self.bryn = table.lead("Ash", table.ana), table.lead("Bryn", table.ben)
        self.scene = self.start("The Market")

    def start(self, title, cast=None):
        self.dee.do("start_scene", title=title, cast=cast or [self.ash, self.bryn])
        return TableState(self.table.campaign).scenes[-1]

    def prepare(self, title):
        self.dee.do("prepare_scene", title=title)
        return PreparedScene.objects.get(title=title)

    def add(self, command, text, **place):
        """The last item that it makes."""
        self.dee.do(command, text=text, **place or {"scene": self.scene})
        return DeskItem.objects.latest("pk")

    def texts(self, place):
        """With None, what is left over."""
        return [item.text for item in items_in(TableState(self.table.campaign), place)]
