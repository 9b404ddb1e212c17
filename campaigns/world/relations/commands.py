"""Adding, rewording, revealing, hiding and removing a relation."""

from typing import Any

from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import Relation
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.relations.ends import ROLES, End, end_at, ends_of, subjects_at
from campaigns.world.relations.forms import (
    AddRelationForm,
    EditRelationForm,
    RelationForm,
    RemoveRelationForm,
    Way,
)
from campaigns.world.relations.reading import Tie, for_players, tie_of, ties_between
from campaigns.world.relations.telling import take_back_lines, tell, tell_directors, warn_of_slips
from rules import limits
from rules.text import fold


@command(AddRelationForm)
def add_relation(
    play: Play, *, page: Subject, words: str, other: Subject, way: str, known: bool = True
) -> None:
    """Only a Director is asked whether it is `known`."""
    if page == other:
        raise Refusal("A relation joins two pages. Choose another for its other end.")
    keeper = None if play.seat.is_director else play.seat
    if Relation.objects.filter(campaign=play.campaign, keeper=keeper).count() >= limits.RELATIONS:
        raise Refusal(f"You can add {limits.RELATIONS:,} relations. Remove one first.")
    row = Relation(campaign=play.campaign, keeper=keeper, words=words, secret=not known)
    row.mutual = way == Way.MUTUAL
    tie = Tie(row, other, page) if way == Way.BACKWARDS else Tie(row, page, other)
    _must_be_new(play, tie)
    for column, value in _untold_ends(play, tie).items():
        setattr(row, column, value)
    play.create(row)
    warn_of_slips(play, tie, newly_known=True)
    tell(play, tie, "notes a relation", chore=True)


def _untold_ends(play: Play, tie: Tie) -> dict[str, Any]:
    """Columns, as of today, for the ends that Players cannot make out."""
    names = Names(play.state, play.viewer)
    columns: dict[str, Any] = {}
    told = subjects_at(for_players(play.state), ends_of(tie.row))
    for role, subject in zip(ROLES, (tie.source, tie.target), strict=True):
        if End.of(tie.row, role) not in told:
            columns |= end_at(names, subject).columns(role)
    return columns


def _must_be_new(play: Play, new: Tie) -> None:
    """Among those that this seat sees, or a Player could find secret ones by guessing."""
    names = Names(play.state, play.viewer)
    for tie in ties_between(names, new.source, new.target):
        same_way = tie.source == new.source or tie.row.mutual or new.row.mutual
        same_words = fold(tie.row.words) == fold(new.row.words)
        if same_way and same_words and tie.row != new.row:
            raise Refusal(f"That relation is there already: {tie.sentence(names)}.")


@command(EditRelationForm)
def edit_relation(play: Play, *, relation: Tie, edits: dict[str, Any]) -> None:
    if not edits:
        return
    row, tie, before = relation.row, relation, relation.row.words
    play.update(row, words=edits.get("words", before))
    if "way" in edits:
        play.update(row, mutual=edits["way"] == Way.MUTUAL)
    if edits.get("way") == Way.BACKWARDS:
        source, target = ends_of(row)
        play.update(row, **source.columns("target"), **target.columns("source"))
        tie = Tie(row, tie.target, tie.source)
    _must_be_new(play, tie)
    warn_of_slips(play, tie, newly_known=False, before=before)
    tell(play, tie, "rewords a relation", chore=True)


@command(RelationForm, director_only=True)
def reveal_relation(play: Play, *, relation: Tie) -> None:
    """It is told under the names of today, so this also carries one over to a new disguise."""
    if tie_of(for_players(play.state), relation.row):
        raise Stale("The Players already know of that relation.")
    play.update(relation.row, secret=False, **_untold_ends(play, relation))
    if not play.did_anything:
        raise Stale("That relation is known, and will show once Players can see both its ends.")
    warn_of_slips(play, relation, newly_known=True)
    tell(play, relation, "reveals a relation")


@command(RelationForm, director_only=True)
def hide_relation(play: Play, *, relation: Tie) -> None:
    if relation.row.secret:
        raise Stale("That relation is already secret.")
    tell_directors(play, relation, "makes a relation secret")
    take_back_lines(play, relation.row)
    play.update(relation.row, secret=True)


@command(RemoveRelationForm)
def remove_relation(play: Play, *, relation: Tie) -> None:
    tell_directors(play, relation, "removes a relation")
    take_back_lines(play, relation.row)
    play.archive(relation.row)
