"""A relation's lines in the story."""

from collections.abc import Iterator

from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.withdrawing import withdraw
from campaigns.engine.true_names import giveaway
from campaigns.models import CastMember, Relation
from campaigns.world.journal.mentions import Names
from campaigns.world.relations.ends import ends_of, subjects_at
from campaigns.world.relations.reading import Tie, for_players, tie_of


def tell(play: Play, tie: Tie, what: str, *, chore: bool = False) -> None:
    """In the Players' words if they can see the relation, and otherwise for the Directors alone."""
    players = for_players(play.state)
    if not (seen := tie_of(players, tie.row)):
        tell_directors(play, tie, what)
        return
    about = dict.fromkeys(end for end in (seen.source, seen.target) if isinstance(end, CastMember))
    play.log(Line(play.seat.name, what, seen.sentence(players), chore=chore), about=about)
    play.update(tie.row, told_at=[*tie.row.told_at, play.sequence])


def tell_directors(play: Play, tie: Tie, what: str) -> None:
    sentence = tie.sentence(Names(play.state, play.viewer))
    play.log(Line(play.seat.name, what, sentence, minor=True, chore=True), secret=True)


def take_back_lines(play: Play, relation: Relation) -> None:
    if not relation.told_at:
        return
    for event in play.campaign.events.filter(sequence__in=relation.told_at):
        withdraw(play, event)
    play.update(relation, told_at=[])
    play.log(Line(play.seat.name, "takes a relation back", chore=True))


def warn_of_slips(play: Play, tie: Tie, *, newly_known: bool, before: str = "") -> None:
    """The words are checked even while an end is hidden, since nothing is typed as it appears."""
    if tie.row.secret or not play.seat.is_director:
        return
    warnings = [*_disguises(play, tie)] if newly_known else []
    warnings.append(giveaway(play.state, tie.row.words, before=before))
    if warning := " ".join(filter(None, warnings)):
        play.warn(warning)


def _disguises(play: Play, tie: Tie) -> Iterator[str]:
    """Players might know the same to be true of the other name, and put the two together."""
    players, ends = for_players(play.state), ends_of(tie.row)
    told = subjects_at(players, ends)
    for end, subject in zip(ends, (tie.source, tie.target), strict=True):
        if isinstance(subject, CastMember) and subject.alias and end in told:
            name, read = subject.character.name, players.name(told[end])
            yield f"{name} is in disguise, and Players would read this of “{read}”."
