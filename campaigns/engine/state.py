"""A table's present state, secrets and all. Commands and the projection read it; pages never do."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property, wraps
from typing import Any, NamedTuple, Self, TypeVar, cast

from django.db.models import Model, Q, QuerySet

from campaigns.engine.kinds import DECLARED
from campaigns.engine.loading import LARGEST_ID, Row, TableRows, links, read_now
from campaigns.engine.locking import locked
from campaigns.engine.rulesets import ruleset_of
from campaigns.models import (
    Appearance,
    Campaign,
    Card,
    CastMember,
    Event,
    Note,
    PackChoice,
    Scene,
    Seat,
)
from campaigns.models.backdrop import WithBackdrop
from campaigns.models.event import RECORDED
from rules.library import Library
from rules.models import Pack

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")


class CastName(NamedTuple):
    """As much of a cast member as it takes to guard their name."""

    name: str
    alias: str
    hidden: bool
    is_lead: bool

    @property
    def shown_name(self) -> str:
        return self.alias or self.name

    @property
    def is_secret(self) -> bool:
        return self.hidden or bool(self.alias)


def _campaign(table: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=table)


def _seats(table: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=table)


def _present_seats(table: int) -> QuerySet[Seat]:
    return _seats(table).filter(removed=False).select_related("campaign")


def _packs(table: int) -> QuerySet[Pack]:
    chosen = PackChoice.objects.filter(campaign=table).values("pack")
    return Pack.objects.filter(Q(is_starter=True) | Q(pk__in=chosen))


def _place(table: int, note: int) -> QuerySet[Note]:
    return Note.objects.filter(campaign=table, pk=note, binned=False).only("title", "audience")


def _at_hand(table: int) -> QuerySet[CastMember]:
    parts = Appearance.objects.filter(scene__campaign=table, scene__ended=False)
    wanted = Q(character__is_lead=True) | Q(pk__in=parts.values("member"))
    return CastMember.objects.filter(wanted, campaign=table).select_related("character")


def _events(table: int, after: int, upto: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=table, sequence__gt=after, sequence__lte=upto)
    return events.order_by("sequence")


def _records(table: int, after: int, upto: int) -> QuerySet[Event]:
    return _events(table, after, upto).filter(RECORDED).reverse()


def _newest_record(table: int, after: int, upto: int) -> QuerySet[Event]:
    return _records(table, after, upto)[:1]


def _directors_newest_record(table: int, after: int, upto: int) -> QuerySet[Event]:
    return _records(table, after, upto).filter(seat__is_director=True)[:1]


def _campaign_now(table_id: int) -> Campaign:
    for campaign in read_now(_campaign, table_id):
        return cast(Campaign, campaign)
    raise Campaign.DoesNotExist


def seats_at(table_id: int) -> list[Seat]:
    """Those not removed, each with its campaign. Every request and every heartbeat asks."""
    return read_now(_present_seats, table_id) if table_id <= LARGEST_ID else []


def remembered(function: Function) -> Function:
    """Cache the result until the table next changes, since its seats ask mostly the same things.

    The first argument is the state, or has it as `.state`. Callers must not change the result.
    """

    @wraps(function)
    def recall(*arguments: Any) -> Any:
        state = getattr(arguments[0], "state", arguments[0])
        return state.recall(state.answers, (function, arguments), function, arguments)

    return cast(Function, recall)


def remembered_sheet(derive: Function) -> Function:
    """For a ruleset's `sheet_of(state, member)`: it is good until one of its rows changes."""

    @wraps(derive)
    def recall(state: "TableState", member: CastMember) -> Any:
        return state.recall(state.sheets, member.character_id, derive, (state, member))

    return cast(Function, recall)


class TableState(TableRows):
    """It reads what is in play: the Leads, the open Scenes and their cast. The rest is read when
    something asks for it, so `members` and `rows(Item)` cost more with every past NPC.
    """

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.ruleset = ruleset_of(campaign)
        self.sheets: dict[int, Any] = {}
        self.answers: dict[Any, Any] = {}
        # Counted by a state that watches what panels read. See `projection/basis.py`.
        self.fleeting_reads = 0
        self._holds_those_at_hand = False

    @classmethod
    def snapshot(cls, table_id: int) -> Self:
        """Everything as of one sequence number, normally without holding up a command."""
        for _ in range(3):
            state = cls(_campaign_now(table_id))._fetch_everything()
            if state._is_current():
                return state
        with locked(table_id) as campaign:
            return cls(campaign)._fetch_everything()

    @classmethod
    def consult(cls, table_id: int, work: Callable[[Self], Result]) -> Result:
        """What `work` gives as of one sequence number, having read only what it asks for.

        If a command lands meanwhile, it is run again on a snapshot. So it must change nothing, and
        must return nothing that will read the state later.
        """
        state = cls(_campaign_now(table_id))
        try:
            result = work(state)
        except Exception:
            if state._is_current():
                raise
        else:
            if state._is_current():
                return result
        return work(cls.snapshot(table_id))

    def _is_current(self) -> bool:
        return _campaign_now(self.table_id).sequence == self.campaign.sequence

    def _fetch_everything(self) -> Self:
        for query in (_seats, _packs, *(kind.query for kind in self._kinds.values())):
            self._fetch((query, (self.table_id,)))
        self._is_snapshot = True
        return self

    def recall(
        self, known: dict[Any, Any], question: Any, work: Callable[..., Any], given: tuple[Any, ...]
    ) -> Any:
        """Cache `work(*given)`. If it made a fleeting read, so does each use of the result."""
        if (found := known.get(question)) is None:
            before = self.fleeting_reads
            found = known[question] = work(*given), self.fleeting_reads > before
        answer, is_fleeting = found
        if is_fleeting:
            self.fleeting_reads += 1
        return answer

    def changed(self, row: Model, characters: list[int]) -> None:
        """Forget the sheets that the row is part of. Some, like a Tweak, name no owner."""
        super().changed(row, characters)
        self.answers.clear()
        if DECLARED[type(row)].on_every_sheet:
            self.sheets.clear()
        for character_id in characters:
            self.sheets.pop(character_id, None)

    @cached_property
    def packs(self) -> list[Pack]:
        """The table's Packs, including those that are switched off."""
        known = sorted(self._read(_packs), key=lambda pack: pack.name)
        return [pack for pack in known if pack.ruleset == self.campaign.ruleset]

    @cached_property
    def library(self) -> Library:
        choices = {row.pack_id: row.enabled for row in self.rows(PackChoice)}
        return Library(self.packs, {pack.pk for pack in self.packs if choices.get(pack.pk, True)})

    @cached_property
    def all_seats(self) -> list[Seat]:
        seats = self._read(_seats)
        for seat in seats:
            seat.campaign = self.campaign
        return seats

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.all_seats if not seat.removed]

    def seat(self, seat_id: int | None) -> Seat | None:
        return next(
            (seat for seat in self.all_seats if seat.id == seat_id and not seat.removed), None
        )

    def events(self, after: int, upto: int) -> list[Event]:
        return read_now(_events, self.table_id, after, upto)

    def records(self, *, after: int) -> list[Event]:
        """Newest first: the actions that stand, and the takings back that have not been redone."""
        return read_now(_records, self.table_id, after, self.campaign.sequence)

    def newest_record(self, *, after: int = 0, by_a_director: bool = False) -> Event | None:
        query = _directors_newest_record if by_a_director else _newest_record
        return next(iter(read_now(query, self.table_id, after, self.campaign.sequence)), None)

    def cards(self, kind: str) -> list[Card]:
        return [card for card in self.rows(Card) if card.kind == kind]

    @property
    def members(self) -> list[CastMember]:
        """Everyone in the cast list: past NPCs, the fallen and the half-built included."""
        return self.rows(CastMember)

    @property
    @remembered
    def cast_names(self) -> list[CastName]:
        """The names of everyone in `members`, read far more cheaply than `members` is."""
        others: Iterable[Any] = ()
        if self._is_snapshot or CastMember in self._whole:
            held = self.members
        else:
            held = self._held[CastMember]
            rest = CastMember.objects.filter(
                ~Q(pk__in=[m.pk for m in held]), campaign=self.table_id
            )
            others = rest.values_list("character__name", "alias", "hidden", "character__is_lead")
        here = ((m.character.name, m.alias, m.hidden, m.is_lead) for m in held if not m.archived)
        return list(map(CastName._make, {*here, *others}))

    @property
    @remembered
    def at_hand(self) -> list[CastMember]:
        """Every Lead, and the cast of the open Scenes."""
        self._hold_those_at_hand()
        held = (each for each in self._held[CastMember] if not each.archived)
        return [member for member in held if member.is_lead or self.scene_of(member)]

    @property
    def has_cast(self) -> bool:
        return bool(self.at_hand or self.members)

    @property
    @remembered
    def all_leads(self) -> list[CastMember]:
        """Every Lead, including the fallen and the half-built."""
        return [member for member in self.at_hand if member.is_lead]

    @property
    def leads(self) -> list[CastMember]:
        """The Leads in play."""
        return [member for member in self.all_leads if member.in_play]

    def member(self, member_id: int | None) -> CastMember:
        (member,) = self.among(CastMember, [member_id or 0])
        return member

    def owner(self, character_id: int) -> CastMember:
        """A Character's cast member. Rows such as Baggage point to the Character instead."""
        (member,) = self.owners([character_id])
        return member

    def owners(self, character_ids: Collection[int]) -> list[CastMember]:
        """The cast members of these Characters, leaving out any who have left the cast."""
        return self.among(CastMember, character_ids, by="character_id")

    def rows_of(self, member: CastMember, model: type[Row]) -> list[Row]:
        """The member's rows of a model that has a `character` column."""
        return self.under(member.character, model, "character_id")

    def hold_what_is_in_play(self) -> None:
        """Read every kind now. Of kinds that grow with past NPCs, read only held members' rows."""
        self._hold_those_at_hand()
        growing = {}
        for model, kind in self._kinds.items():
            if column := "character_id" if hasattr(model, "character_id") else kind.piles_up_under:
                growing[model] = column
            else:
                self._hold_all(model)
        del growing[CastMember]
        for model, column in growing.items():
            self._hold_under(model, column, [*self._held_ids(links(model)[column])])
            # Such as the item that lies as loot.
            self.among(model, set(self._ids_of(model)) - set(self._held_ids(model)))

    def _hold_where(self, model: Any, *question: Any) -> None:
        if model is CastMember:
            self._hold_those_at_hand()
        super()._hold_where(model, *question)

    def _hold_those_at_hand(self) -> None:
        if self._is_snapshot:
            self._hold_all(CastMember)
        elif not (self._holds_those_at_hand or CastMember in self._whole):
            self._hold(CastMember, _at_hand)
            for column in ("id", "character_id"):
                self._asked[CastMember, column] |= self._index(CastMember, column).keys()
        self._holds_those_at_hand = True

    @property
    def scenes(self) -> list[Scene]:
        """The open Scenes, oldest first."""
        return [scene for scene in self.rows(Scene) if not scene.ended]

    def place_of(self, scene: WithBackdrop) -> Note | None:
        """Its page, without the text. Through the state, so that its panels stay steady."""
        return next(iter(self._read(_place, scene.place_id)), None) if scene.place_id else None

    def appearances(self, scene: Scene) -> list[Appearance]:
        return [row for row in self.rows(Appearance) if row.scene_id == scene.pk]

    def cast_of(self, scene: Scene) -> list[CastMember]:
        return self.among(CastMember, [row.member_id for row in self.appearances(scene)])

    def scene_of(self, member: CastMember) -> Scene | None:
        return self._scenes_by_member().get(member.id)

    @remembered
    def _scenes_by_member(self) -> dict[int, Scene]:
        newest_first = reversed(self.scenes)
        return {row.member_id: scene for scene in newest_first for row in self.appearances(scene)}
