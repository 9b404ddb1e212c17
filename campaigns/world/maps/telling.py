"""Maps and pins in the story. A line names each as its readers know it."""

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.withdrawing import withdraw
from campaigns.models import Map, Pin
from campaigns.world.maps import sight


def the_map(viewer: Viewer, row: Map) -> str:
    return f"the map of {row.note.title}" if sight.reads(viewer, row.note) else "a map"


def _map_under(play: Play, pin: Pin) -> Map:
    (row,) = play.state.among(Map, [pin.map_id])
    return row


def _chore(play: Play, what: str, *, secret: bool = True) -> None:
    play.log(Line(play.seat.name, what, minor=True, chore=True), secret=secret)


def note_map(play: Play, row: Map, verb: str) -> None:
    _chore(play, f"{verb} {the_map(sight.DIRECTORS, row)}")


def note_pin(play: Play, pin: Pin, verb: str) -> None:
    name = sight.pin_name(play.state, sight.DIRECTORS, pin)
    what = "the party" if pin.is_party else f"the pin {name}"
    _chore(play, f"{verb} {what} on {the_map(sight.DIRECTORS, _map_under(play, pin))}")


def announce_pin(play: Play, pin: Pin) -> None:
    row = _map_under(play, pin)
    if not sight.sees_map(play.state, AUDIENCE, row):
        note_pin(play, pin, "reveals")
        return
    name = sight.pin_name(play.state, AUDIENCE, pin)
    what = f"marks {'something' if name == sight.UNNAMED else name} on {the_map(AUDIENCE, row)}"
    play.log(Line(play.seat.name, what))
    play.update(pin, told_at=play.sequence)


def take_back_lines(play: Play, pins: list[Pin]) -> None:
    """The public line names no pin. It is how the Players' screens hear that lines have gone."""
    if not (told := [pin for pin in pins if pin.told_at]):
        return
    for event in play.campaign.events.filter(sequence__in=[pin.told_at for pin in told]):
        withdraw(play, event)
    for pin in told:
        play.update(pin, told_at=0)
    _chore(play, "takes back a mark on a map", secret=False)
