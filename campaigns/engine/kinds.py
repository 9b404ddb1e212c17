"""The one declaration of a stored kind, which its room lists in its Feature's `stored`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Final, Literal

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model, Q, QuerySet

from campaigns.engine.registry import Registry
from campaigns.models import CastMember, Seat

APPS = ("campaigns", "characters")

# Given what a column holds now, and the `before` and `after` of a change, what it should hold.
Carry = Callable[[Any, Any, Any], Any]
# Given every row of a kind and a table's id, the rows that belong in that table's state.
Loader = Callable[[QuerySet, int], QuerySet]


def through(path: str, *, bringing: str = "", **where: Any) -> Loader:
    """`path` leads to the Campaign. `bringing` names a row that is read along with each."""

    def load(rows: QuerySet, table: int) -> QuerySet:
        found = rows.filter(**{path: table}, **where)
        return found.select_related(bringing) if bringing else found

    return load


def characters_at(table: int) -> QuerySet:
    return CastMember.objects.filter(campaign=table).values("character")


def of_characters(rows: QuerySet, table: int) -> QuerySet:
    return rows.filter(character__in=characters_at(table))


of_table = through("campaign")
of_open_scenes = through("scene__campaign", scene__ended=False)


@dataclass(frozen=True, kw_only=True)
class Secret:
    """Some of a kind's rows, or some of what is in them, is not for every seat."""

    # Whether a Player may see a row, for `Viewer.sees_row`. By default they see none.
    shown: Callable[[Any], bool] = lambda row: False
    # The ids of the seats that may see a row which is not shown to every Player.
    shown_to: Callable[[Any], Collection[int]] = lambda row: ()
    # The columns that decide how much Players see of a row, such as `hidden`. When one changes, the
    # Director is warned of any secret name that comes out, and the row's earlier edits can no
    # longer be taken back without that change.
    veils: Collection[str] = ()
    # The columns whose change shows Players other rows than this one. They bring the warning too.
    reveals_others: Collection[str] = ()
    # Given the Viewer of a Director who is exporting, the rows that are somebody else's alone.
    private: Callable[[Any], Q] | None = None
    # No row is kept from a Director. A kind that names a Seat must set this or `private`.
    open_to_directors: bool = False


# Every seat may know all that is in the kind.
PUBLIC: Final = "public"


@dataclass(frozen=True, eq=False)
class Stored:
    """Columns go by their names in the database, such as `scene_id`.

    Foreign keys say the rest: which campaign a row travels with, and is deleted with.
    """

    model: type[Model]
    secrecy: Secret | Literal["public"]
    _: KW_ONLY
    # Which rows are in a table's state. If None, the kind is not in `TableState.rows`.
    loaded: Loader | None = None
    # For a kind that names no Character, and yet grows with every past NPC: the column of the row
    # that it belongs to. Declare it after that row's kind.
    piles_up_under: str = ""
    # A row names no Character but may affect any sheet, so changing one recomputes them all.
    on_every_sheet: bool = False
    # The type of each JSON column, and of any other that has an id or a picture's name in it.
    holds: Mapping[str, Any] = field(default_factory=dict)
    # These columns are in no campaign file, and get their defaults on import.
    left_behind: Collection[str] = ()
    # The columns of Markdown that a search reads, for whoever sees the row. Its name is besides.
    searched: Sequence[str] = ()

    # The fields below are for taking back an action while later ones stay. By default, a later
    # change to the same row has to go too. With `piecemeal`, only one to the same column does.
    piecemeal: bool = False
    # The columns, such as counts, where a later change can be replayed without the earlier one.
    carried: Mapping[str, Carry] = field(default_factory=dict)
    # Setting this column acts on every row that points to this one, as closing a Respite does.
    closed_by: str | None = None
    # Undo never restores these columns.
    outside_undo: Collection[str] = ()
    # Given the state, the names that Players have read. If one is taken back, so is any later line
    # that repeats it.
    names_shown: Callable[[Any], Iterable[str]] = lambda state: ()

    def __post_init__(self) -> None:
        named = {*self.unveiling, *self.holds, *self.left_behind, *self.carried, *self.outside_undo}
        named |= {*self.searched, *([self.closed_by] if self.closed_by else [])}
        if unknown := named - {each.attname for each in self.model._meta.fields}:
            raise ImproperlyConfigured(f"{self.model.__name__} has no column {min(unknown)}.")
        names_a_seat = any(each.related_model is Seat for each in self.model._meta.fields)
        if names_a_seat and not (self.secret.private or self.secret.open_to_directors):
            raise ImproperlyConfigured(
                f"{self.model.__name__} names a Seat. "
                "Give its Secret either `private` or `open_to_directors`."
            )

    @property
    def secret(self) -> Secret:
        """A public kind has no veils, and every row of it is shown."""
        return self.secrecy if isinstance(self.secrecy, Secret) else _NO_SECRET

    @property
    def unveiling(self) -> set[str]:
        return {*self.secret.veils, *self.secret.reveals_others}

    def query(self, table: int) -> QuerySet:
        assert self.loaded
        return self.loaded(self.model._default_manager.all(), table)


_NO_SECRET = Secret(shown=lambda row: True, open_to_directors=True)

# Every model's declaration. `STORED` has the same ones by ruleset and model label.
DECLARED: dict[type[Model], Stored] = {}
STORED: Registry[Stored] = Registry()


def declare(kind: Stored, rulesets: Iterable[str]) -> None:
    if DECLARED.get(kind.model) is kind:
        return  # Django may make an app ready more than once.
    if DECLARED.setdefault(kind.model, kind) is not kind:
        raise ImproperlyConfigured(f"{kind.model.__name__} is declared twice.")
    for ruleset in rulesets:
        STORED.add(kind.model._meta.label_lower, kind, ruleset)


def check_all_declared() -> None:
    for model in apps.get_models():
        if model._meta.app_label in APPS and model not in DECLARED:
            raise ImproperlyConfigured(
                f"{model._meta.label} is not declared. Add `Stored({model.__name__}, Secret(), "
                "loaded=...)` to `stored` in its room's feature.py. "
                "Write PUBLIC for Secret() if every seat may know all that is in it."
            )
