"""Pausing play."""

from campaigns.engine.lines import Line
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command


class PauseForm(CommandForm):
    heading = "Pause play"
    lede = "Everyone sees that play is paused. Nobody can see who asked, and it is not stored."
    submits = (Submit("Pause play"),)


@command(PauseForm, undoable=False, anonymous=True)
def pause(play: Play) -> None:
    """An anonymous command cannot be recognised when it is sent twice, so a repeat is harmless."""
    if not play.campaign.paused:
        play.update(play.campaign, paused=True)
        play.log(Line("Someone", "pauses play"))


class ResumeForm(CommandForm):
    heading = "Resume play"
    submits = (Submit("Resume play"),)


@command(ResumeForm, director_only=True, undoable=False)
def resume(play: Play) -> None:
    if not play.campaign.paused:
        raise Stale("Play has already resumed.")
    play.update(play.campaign, paused=False)
    play.log(Line(play.seat.name, "resumes play"))
