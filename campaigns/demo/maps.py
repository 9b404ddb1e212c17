"""The Lantern Road's map with Wick inside it, and the Evening Post's tide road."""

from campaigns.demo.charts import Chart, Spot
from campaigns.demo.troupe import Troupe
from campaigns.engine.locking import locked
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import act
from campaigns.models import Map
from campaigns.world.journal.writing import NoteDraft, add_note

_NORTH = "From [[Wick]] to the hills, with a lantern at every milestone."
_BAY = "Mud twice a day, and sea twice a day. [[The tide road]] is the only way over."


def _add_map(troupe: Troupe, title: str, chart: Chart, alt: str) -> None:
    """The picture is given as already redrawn, which saves a second of the demo's start."""
    add_map = COMMANDS.at(troupe.director.campaign)["add_map"]
    fields, files = {"page": title, "alt": alt}, {"picture": chart.as_webp()}
    with locked(troupe.table_id):
        play = Play(troupe.state, troupe.director, overrule=True)
        act(add_map, play, add_map.form(play.state, play.viewer, fields, files))


def _pin(troupe: Troupe, at: Spot, *, secret: bool = False, **fields: str) -> None:
    place = {"map": troupe.latest(Map), "x": at[0], "y": at[1]}
    troupe.direct("add_pin", now="" if secret else "on", overrule="on", **place, **fields)


def lantern_road(troupe: Troupe) -> None:
    add_note(seat=troupe.director, draft=NoteDraft("The North Road", "place", "shared", _NORTH))
    alt = "The road runs north-east from Wick, over a river, and through woods to the hills."
    _add_map(troupe, "The North Road", _north_road(), alt)
    _pin(troupe, (17, 76), target="Wick")
    _pin(troupe, (49, 54), target="The Toll Bridge")
    _pin(troupe, (83, 27), label="The Last Lamp")
    _pin(troupe, (72, 70), label="The goblins' den", secret=True)
    troupe.direct("place_party", map=troupe.latest(Map), x=34, y=63)

    _add_map(troupe, "Wick", _wick(), "Four streets meet at a market square, beside a millpond.")
    _pin(troupe, (50, 50), label="The night market")
    _pin(troupe, (33, 66), target="Village Smith", label="The smithy")
    _pin(troupe, (66, 32), label="A cellar full of dark lanterns", secret=True)


def evening_post(troupe: Troupe) -> None:
    add_note(seat=troupe.director, draft=NoteDraft("Marram Bay", "place", "shared", _BAY))
    alt = "A causeway crosses a bay from the slipway in the west, by way of a sluice."
    _add_map(troupe, "Marram Bay", _tide_road(), alt)
    _pin(troupe, (19, 62), label="The slipway")
    _pin(troupe, (53, 49), label="The old sluice")
    _pin(troupe, (87, 31), label="The house that gets the letters", secret=True)
    troupe.direct("place_party", map=troupe.latest(Map), x=38, y=57)


def _north_road() -> Chart:
    chart = Chart()
    chart.water([(0, 38), (9, 30), (8, 16), (20, 8), (22, 0)], (0, 0))
    chart.river((44, 0), (38, 22), (50, 42), (47, 66), (58, 82), (55, 100))
    chart.hills((76, 13), 200)
    chart.hills((26, 34), 130)
    chart.woods((73, 68), 230)
    chart.woods((60, 30), 120)
    chart.woods((37, 86), 110)
    chart.road((0, 88), (17, 76), (32, 64), (49, 54), (70, 46), (83, 27), (100, 22))
    chart.houses((17, 76), 110)
    chart.houses((83, 27), 40)
    return chart


def _wick() -> Chart:
    chart = Chart()
    chart.water([(68, 100), (72, 80), (86, 76), (100, 64)], (100, 100))
    chart.road((0, 58), (28, 48), (50, 50), (76, 50), (100, 30), width=36)
    chart.road((44, 100), (52, 74), (50, 50), (47, 24), (54, 0), width=36)
    for quarter in ((31, 28), (67, 28), (31, 72), (65, 66)):
        chart.houses(quarter, 190, size=24)
    chart.pen.ellipse((660, 420, 840, 580), "#f6ecd2", "#4a2f1b", 3)
    chart.woods((9, 14), 110)
    return chart


def _tide_road() -> Chart:
    chart = Chart()
    bay = [
        (8, 100),
        (26, 76),
        (20, 48),
        (32, 24),
        (52, 12),
        (74, 24),
        (82, 52),
        (76, 78),
        (90, 100),
    ]
    chart.water(bay)
    chart.hills((14, 18), 150)
    chart.woods((90, 66), 120)
    chart.road((0, 66), (19, 62), (38, 58), (53, 49), (70, 42), (87, 31))
    chart.houses((12, 54), 100)
    chart.houses((88, 29), 40)
    return chart
