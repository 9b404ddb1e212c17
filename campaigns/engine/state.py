"""A table's present state, secrets and all. Commands and the projection read it; pages never do."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from django.db.models import Model, Q, QuerySet

from campaigns.engine.kinds import DECLARED, STORED
from campaigns.engine.locking import locked
from campaigns.engine.queries import Query, read
from campaigns.engine.rulesets import ruleset_of
from campaigns.models import (
    Appearance,
    Campaign,
    CastMember,
    PackChoice,
    Scene,
    Seat,
)
from characters.models import Recorded
from rules.library import Library
from rules.models import Pack

Row = TypeVar("Row", bound=Recorded)
Function = TypeVar("Function", bound=Callable[..., Any])


def _campaign(table: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=table)


def _seats(table: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=table)


def _packs(table: int) -> QuerySet[Pack]:
    chosen = PackChoice.objects.filter(campaign=table).values("pack")
    return Pack.objects.filter(Q(is_starter=True) | Q(pk__in=chosen))


def remembered(function: Function) -> Function:
    """Work it out once until the table next changes. Six seats ask mostly the same questions.

    The first argument is the state, or has it as `.state`. Callers must not change the answer.
    """

    @wraps(function)
    def recall(first: Any, *others: Any) -> Any:
        answers, question = getattr(first, "state", first).answers, (function, first, others)
        try:
            return answers[question]
        except KeyError:
            answer = answers[question] = function(first, *others)
            return answer

    return cast(Function, recall)


class TableState:
    """Rows are read on first use and then shared, so a command sees its own changes.

    Follow a row's foreign keys by id, through this class: `row.member` would be a second copy.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._rows: dict[type[Recorded], list[Any]] = {}
        self.ruleset = ruleset_of(campaign)
        self._queries: dict[Any, Query] = {
            kind.model: kind.query for kind in STORED.at(campaign).values() if kind.loaded
        }
        # The ruleset's sheets by Character, each forgotten when one of its rows changes.
        self.sheets: dict[int, Any] = {}
        self.answers: dict[Any, Any] = {}

    @classmethod
    def snapshot(cls, table_id: int) -> "TableState":
        """Everything as of one sequence number, normally without holding up a command."""
        for _ in range(3):
            for campaign in read(_campaign, table_id):
                state = cls(campaign)._read_all()
                if [now.sequence for now in read(_campaign, table_id)] == [campaign.sequence]:
                    return state
        with locked(table_id) as campaign:
            return cls(campaign)._read_all()

    def _read_all(self) -> "TableState":
        _ = self.all_seats
        for model in self.kinds:
            self.rows(model)
        return self

    @property
    def kinds(self) -> list[type[Recorded]]:
        return list(self._queries)

    def rows(self, model: type[Row]) -> list[Row]:
        if model not in self._rows:
            self._rows[model] = read(self._queries[model], self.campaign.pk)
        return [row for row in self._rows[model] if not row.archived]

    def creating(self, row: Recorded) -> None:
        """Read its kind first, or a later first read would bring in a second copy of it."""
        if type(row) in self._queries:
            self.rows(type(row))
            self._rows[type(row)].append(row)

    def changed(self, row: Model, characters: list[int]) -> None:
        """Forget the sheets that the row is part of. Some, like a Tweak, name no owner."""
        self.answers.clear()
        if DECLARED[type(row)].on_every_sheet:
            self.sheets.clear()
        for character_id in characters:
            self.sheets.pop(character_id, None)

    @cached_property
    def packs(self) -> list[Pack]:
        """Those put away too."""
        known = sorted(read(_packs, self.campaign.pk), key=lambda pack: pack.name)
        return [pack for pack in known if pack.ruleset == self.campaign.ruleset]

    @cached_property
    def library(self) -> Library:
        choices = {row.pack_id: row.enabled for row in self.rows(PackChoice)}
        return Library(self.packs, {pack.pk for pack in self.packs if choices.get(pack.pk, True)})

    @cached_property
    def all_seats(self) -> list[Seat]:
        seats = read(_seats, self.campaign.pk)
        for seat in seats:
            seat.campaign = self.campaign
        return seats

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.all_seats if not seat.removed]

    def seat(self, seat_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.pk == seat_id), None)

    @property
    def members(self) -> list[CastMember]:
        """Everyone in the cast list, the fallen and the half-built included."""
        return self.rows(CastMember)

    @property
    def leads(self) -> list[CastMember]:
        """The Leads in play."""
        return [member for member in self.members if member.is_lead and member.in_play]

    def member(self, member_id: int | None) -> CastMember:
        return next(member for member in self.members if member.pk == member_id)

    def owner(self, character_id: int) -> CastMember:
        """Whose row this is: Baggage, a condition and the like name the Character."""
        return next(member for member in self.members if member.character_id == character_id)

    def rows_of(self, member: CastMember, model: type[Row]) -> list[Row]:
        """Of a kind that names its Character."""
        mine = member.character_id
        return [row for row in self.rows(model) if row.character_id == mine]  # type: ignore[attr-defined]

    @property
    def scenes(self) -> list[Scene]:
        """The open Scenes, oldest first."""
        return [scene for scene in self.rows(Scene) if not scene.ended]

    def appearances(self, scene: Scene) -> list[Appearance]:
        return [row for row in self.rows(Appearance) if row.scene_id == scene.pk]

    def cast_of(self, scene: Scene) -> list[CastMember]:
        present = {row.member_id for row in self.appearances(scene)}
        return [member for member in self.members if member.pk in present]

    @remembered
    def scene_of(self, member: CastMember) -> Scene | None:
        parts = {row.scene_id for row in self.rows(Appearance) if row.member_id == member.pk}
        return next((scene for scene in self.scenes if scene.pk in parts), None)
