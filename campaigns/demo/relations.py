"""Who is what to whom in both demos, and their timelines."""

from typing import Any

from campaigns.demo.troupe import Troupe
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import PreparedScene, Scene, Seat
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.picking import key_of

_KNOWN, _SECRET = {"known": "on"}, {"known": ""}
_BOTH = {"way": "mutual"}


def on_the_lantern_road(troupe: Troupe, players: dict[str, Seat]) -> None:
    for one, words, other, fields in (
        ("Pedlar", "sold a ring to", "Cass", _KNOWN),
        ("Pedlar", "trades in", "Wick", _KNOWN),
        ("Village Smith", "lives in", "Wick", _KNOWN),
        ("Village Smith", "distrusts", "Pedlar", _KNOWN | _BOTH),
        ("Ash", "owes", "Village Smith", _KNOWN),
        ("Pedlar", "stole from", "Madam Tallow", _SECRET),
        ("Madam Tallow", "hunts", "Cass", _SECRET),
        ("Madam Tallow", "pays a watch at", "The Toll Bridge", _SECRET),
    ):
        _relate(troupe, troupe.director, one, words, other, **fields)
    _relate(troupe, players["Bryn"], "Bryn", "keeps an eye on", "Cass")
    troupe.direct("date_page", page="Wick", words="The year the lamps were lit")
    troupe.direct("date_page", page="Who is putting out the lamps", words="Last midwinter")
    dates = ("First of Thaw", "Second of Thaw", "Second of Thaw", "Market Eve", "Fifth of Thaw")
    _date_scenes(troupe, dates, then="Sixth of Thaw, after dark")


def with_the_evening_post(troupe: Troupe, players: dict[str, Seat]) -> None:
    ines, oru, pell = players
    for one, words, other, fields in (
        (ines, "answers to", "Postmaster", _KNOWN),
        (pell, "owes rent to", "Postmaster", _KNOWN),
        ("Sluice Ogre", "guards", "The tide road", _KNOWN),
        ("Postmaster", "never delivered", "The extra sack", _SECRET),
        ("Postmaster", "is the brother of", "Sluice Ogre", _SECRET | _BOTH),
    ):
        _relate(troupe, troupe.director, one, words, other, **fields)
    _relate(troupe, players[oru], oru, "rowed with", ines, **_BOTH)
    troupe.direct("date_page", page="The extra sack", words="Forty years ago")
    troupe.direct("date_page", page="The tide road", words="The great ebb")
    _date_scenes(troupe, ("Four hours to the tide", "Two hours to the tide"), then="High water")


def _relate(troupe: Troupe, seat: Seat, one: str, words: str, other: str, **fields: Any) -> None:
    page = Names(troupe.state, Viewer.of(seat)).find(one)
    assert page
    troupe.do(seat, "add_relation", page=key_of(page), words=words, other=other, **fields)


def _date_scenes(troupe: Troupe, dates: tuple[str, ...], *, then: str) -> None:
    scenes = Scene.objects.filter(campaign=troupe.table_id).order_by("number")
    for scene, words in zip(scenes, dates, strict=False):
        troupe.direct("date_scene", scene=scene, words=words)
    troupe.direct("date_prepared_scene", prepared=troupe.latest(PreparedScene), words=then)
