"""The command `say`."""

from django import forms

from campaigns.engine.lines import Line, LineKind, Privacy
from campaigns.engine.runner.fields import ProseField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.story.talk.speakers import chosen_speaker
from rules import limits

DIRECTORS = "directors"


class SayForm(CommandForm):
    heading = "Say something"
    submits = (Submit("Send"),)

    text = ProseField(required=True, max_length=limits.TALK)
    speaker = forms.CharField(required=False, max_length=12, widget=forms.HiddenInput)
    to = forms.ChoiceField(required=False)
    secret = TickField()

    def prepare(self) -> None:
        seats = [(str(seat.pk), seat.name) for seat in self.state.seats]
        director = self.state.ruleset.director
        self.fields["secret"].label = f"Only for the {director}"
        choices = [("", "Everyone"), (DIRECTORS, f"The {director}"), *seats]
        gone = {"invalid_choice": "That person is not at this table."}
        self.fields["to"] = forms.ChoiceField(choices=choices, required=False, error_messages=gone)

    def clean(self) -> None:
        if self.cleaned_data.get("to") != DIRECTORS:
            self.not_both("to", "secret", "Whisper to one seat, or tick this, but not both.")


@command(SayForm, undoable=False)
def say(play: Play, *, text: str, speaker: str, to: str, secret: bool) -> None:
    """A whisper to one seat is kept from the Directors too."""
    whisper = ""
    if to and to != DIRECTORS:
        listener = next(seat for seat in play.state.seats if str(seat.pk) == to)
        play.for_directors, play.audience = False, {play.seat.pk, listener.pk}
        whisper = f"Whisper to {listener.name}"
    elif to or secret:
        play.let_in(play.seat)
        director = play.state.ruleset.director
        whisper = f"{director}s only" if play.seat.is_director else f"Whisper to the {director}"
    who = chosen_speaker(play, speaker)
    acted = text.startswith("/me ")
    line = Line(
        who.name,
        "",
        text.removeprefix("/me "),
        kind=LineKind.TALK,
        privacy=Privacy.WHISPER if whisper else Privacy.PUBLIC,
        whisper=whisper,
        markdown=True,
        voice=who.voice,
        acted=acted,
    )
    play.log(line, about=[who.member] if who.member and not who.member.is_secret else [])
