"""Starting and reading threads."""

from campaigns.engine.state import TableState
from campaigns.models import Thread
from tests.support.table import Table


def staged():
    """Ash and Bryn, in a Scene with the NPC Tallow."""
    table = Table()
    leads = [table.lead("Ash", table.ana), table.lead("Bryn", table.ben)]
    table.director.do("start_scene", title="The Market", cast=leads)
    table.npc("Tallow", scene=TableState(table.campaign).scenes[0])
    return table


def keep(person, text, **fields):
    person.do("keep_thread", text=text, **{"kind": "promise"} | fields)
    return Thread.objects.latest("pk")


def keep_as_guessed(person, command="keep_thread", **opened_with):
    """Open the dialog, and send it untouched."""
    form = person.get(f"do/{command}/", **opened_with).context["form"]
    person.do(command, **{field.name: field.value() or "" for field in form})
    return Thread.objects.latest("pk")


def moments(person, thread):
    return [each.sequence for each in person.get(f"threads/{thread.pk}/").context["moments"]]
