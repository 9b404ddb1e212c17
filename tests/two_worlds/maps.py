"""Maps and pins, in the open and in one world alone."""

from campaigns.engine import pictures
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Map, Pin
from campaigns.world.journal.mentions import Names
from campaigns.world.maps.pointing import point
from tests.support.journal import write
from tests.support.sheets import upload


def _chart(w, title, audience):
    """Made by hand, since redrawing an upload is slow."""
    note = write(w.dee, title, audience=audience, topic="place", overrule="on")
    picture = pictures.keep(w.table.id, upload(kind="WEBP").read())
    return Map.objects.create(
        campaign_id=w.table.id, note=note, picture=picture, width=40, height=30
    )


def _open_maps(w):
    return Map.objects.filter(campaign=w.table.id, note__audience="shared").order_by("pk")


def _open_map(w):
    return _open_maps(w).first() or _chart(w, "The Vale", "shared")


def _pin(w, row, by, **fields):
    assert w.do("add_pin", map=row, x=by.randrange(100), y=by.randrange(100), **fields)
    return Pin.objects.latest("pk")


def map_is_shown(w):
    w.do("show_map", map=_open_map(w))
    w.do("place_party", map=_open_map(w), x=w.luck.randrange(100), y=5)
    point(seat=w.ana.seat, map_id=_open_map(w).pk, x=1, y=2)


def pin_is_revealed(w):
    """In one world it leads to a secret page, which has a map of its own."""
    subject = _chart(w, w.secret, "directors").note.title if w.side else ""
    pin = _pin(w, _open_map(w), w.luck, label=w.secret, target=subject)
    w.do("edit_pin", pin=pin, label=f"Cairn {w.steps}")
    assert w.do("reveal_pin", pin=pin)


def someone_is_pinned(w):
    name = Names(w.state, Viewer.of(w.dee.seat)).label(w.one(w.npcs()))
    _pin(w, _open_map(w), w.luck, target=name, now="on")


def pin_is_taken_back(w):
    pin = _pin(w, _open_map(w), w.whim, label=w.secret, now="on")
    assert w.do(w.one(["hide_pin", "remove_pin"]), pin=pin)


OPEN = [map_is_shown, pin_is_revealed, someone_is_pinned, pin_is_taken_back]


def secret_map_is_drawn(w):
    row = _chart(w, w.secret, "directors")
    inner = _open_maps(w).first()
    _pin(w, row, w.whim, label=w.secret, target=inner.note.title if inner else "", now="on")
    point(seat=w.dee.seat, map_id=row.pk, x=3, y=4)


def secret_pin_is_added(w):
    _pin(w, w.one(_open_maps(w), w.whim), w.whim, label=w.secret)


SECRET = [secret_map_is_drawn, secret_pin_is_added]
