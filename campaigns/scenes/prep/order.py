"""The Director's order of the prepared Scenes."""

from django import forms

from campaigns.engine.runner.choices import prepared_scenes
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.models import PreparedScene
from campaigns.scenes.prep.scenes import PreparedForm


class MovePreparedForm(PreparedForm):
    heading = "Move the prepared Scene"

    to = forms.ChoiceField(choices={"down": "Down", "up": "Up", "top": "To the top"})


@command(MovePreparedForm, director_only=True)
def move_prepared_scene(play: Play, *, prepared: PreparedScene, to: str) -> None:
    order = [row for row, _ in prepared_scenes(play.state, play.viewer)]
    now = order.index(prepared)
    wanted = {"down": now + 1, "up": now - 1, "top": 0}[to]
    if wanted == now or not 0 <= wanted < len(order):
        raise Stale(f"{prepared.title} is already {'last' if to == 'down' else 'first'}.")
    order.insert(wanted, order.pop(now))
    for position, row in enumerate(order):
        play.update(row, position=position)
    log_prep(play, f"moves {prepared.title} to place {wanted + 1}")
