"""Rolling on a list or a table where it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.engine.lines import Line, Throw
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import DiceField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.engine.true_names import giveaway
from campaigns.engine.web.pages import whole_number
from campaigns.models import Seat
from campaigns.roll_tables.links import Links
from campaigns.roll_tables.sources import SOURCES, Source
from campaigns.story.dice import formula_line
from rules import secret_text
from rules.markdown import plain_words
from rules.resolvers.formula import Formula, Rolled
from rules.roll_tables.finding import Found
from rules.roll_tables.rolling import Result, escaped, roll_on

GONE = "That table has been changed or taken away. Reload the page to see it as it is now."


class RealDiceForm(CommandForm):
    heading = "Roll with real dice"
    lede = "Type what the table's own dice show. Any dice inside the result are rolled for you."
    submits = (Submit("Roll"),)

    dice = DiceField(example="4")
    secret = TickField(label="In secret")


class RollTableForm(RealDiceForm):
    source = forms.ChoiceField(choices=[(each, each) for each in SOURCES], widget=forms.HiddenInput)
    of = forms.IntegerField(min_value=1, max_value=2**63 - 1, widget=forms.HiddenInput)
    table = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def read_ahead(cls, seat: Seat, data: Mapping[str, Any]) -> None:
        """Finding the tables of a long page takes a second or more."""
        if data.get("source") == "note" and (pk := whole_number(str(data.get("of")))):
            links = Links(TableState(seat.campaign), Viewer.of(seat))
            for sources in (links.own, links.public):
                if page := sources.source("note", pk):
                    _ = page.tables


@command(RollTableForm)
def roll_table(play: Play, *, source: str, of: int, table: str, **how: Any) -> None:
    """A text that the seat may not read is refused like one that has changed."""
    links = Links(play.state, play.viewer)
    read = links.own.source(source, of)
    found = (
        next((each for each in read.tables if each.table.digest == table), None) if read else None
    )
    if found is None:
        raise Stale(GONE)
    roll_and_tell(play, links, source, of, found, **how)


def roll_and_tell(
    play: Play, links: Links, kind: str, pk: int, found: Found, *, secret: bool, dice: Sequence[int]
) -> None:
    throws: list[Throw] = []

    def roll(formula: Formula) -> Rolled:
        rolled, line = formula_line(play, formula, dice=() if throws else dice)
        throws.extend(replace(each, label=rolled.formula) for each in line.throws)
        return rolled

    result = roll_on(links.linked(kind, pk, found), roll)
    public = links.public.source(kind, pk)
    what, asides = _named(found, links.own.source(kind, pk), public)
    # By this name the line is withdrawn, if the handout is taken back.
    names = (public.title,) if public and kind == "handout" else ()
    quote = _quote(result)
    # Never for a Player, who could try names. Refusing would lose this result, so it waits instead.
    checked = play.seat.is_director and not (secret or play.overrule)
    warning = giveaway(play.state, plain_words(quote)) if checked else ""
    comments = [*result.comments] if play.seat.is_director else []
    if warning:
        comments.append(f"{warning} So the roll was kept secret.")
    if comments:
        quote += f"\n\n%%{escaped(' '.join(comments))} %%"
    if secret:
        play.let_in(play.seat)
    line = Line(play.seat.name, what, quote, tuple(throws), asides=asides, markdown=True)
    with play.in_secret(secret or bool(warning)):
        play.log(replace(line, names=names))


def _named(found: Found, own: Source | None, public: Source | None) -> tuple[str, tuple[str, ...]]:
    """The line names the table only as every Player may read it. Otherwise an aside does."""
    if own and public:
        # By its place, since its title may hold a name that Players know differently.
        in_the_open = (each for each in own.tables if not each.is_secret)
        for mine, theirs in zip(in_the_open, public.tables, strict=False):
            if mine is found:
                return f"rolls on {theirs.table.title or public.title or 'a table'}", ()
    title = "" if own is None or own.is_private else found.table.title or own.title
    return "rolls on a table", (f"The table: {title}.",) if title else ()


def _quote(result: Result) -> str:
    remarks = f"*{' '.join(result.remarks)}*" if result.remarks else ""
    return secret_text.escaped(f"{result.markdown}\n\n{remarks}".strip())
