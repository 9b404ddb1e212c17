"""Who owes whom, and as much of that as each reader may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.choices import NOT_IN_CAST
from campaigns.engine.runner.play import when_played
from campaigns.engine.runner.recorder import Recorder
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import whole_number
from campaigns.models import CastMember, Thread

ROLES = ("owing", "owed")
NOBODY, PARTY = "", "party"
# In a form, somebody whom this reader knows only by the name on the thread.
UNCHANGED = "unchanged"
# Any NPC who is older than these can be named from their sheet.
OFFSTAGE_LISTED = 50

# One side of a thread, as a form gives it: a Character, PARTY or NOBODY.
Choice = CastMember | str


@dataclass(frozen=True)
class Side:
    """One side of a thread, as one reader knows it. Nobody has no name."""

    name: str = ""
    # Set only if the reader may connect the name with somebody in the cast.
    member: int | None = None
    is_party: bool = False

    @property
    def choice(self) -> str:
        if self.is_party:
            return PARTY
        return str(self.member or (UNCHANGED if self.name else NOBODY))


def side_of(state: TableState, viewer: Viewer, thread: Thread, role: str) -> Side:
    if getattr(thread, f"{role}_is_party"):
        return Side("The party" if role == "owing" else "the party", is_party=True)
    known_as = getattr(thread, f"{role}_known_as")
    member = state.find(CastMember, getattr(thread, f"{role}_id"))
    if member and (viewer.is_director or _is_recognised(member, known_as)):
        return Side(viewer.name_of(member), member.pk)
    return Side(known_as)


def sides_of(state: TableState, viewer: Viewer, thread: Thread) -> tuple[Side, Side]:
    return side_of(state, viewer, thread, "owing"), side_of(state, viewer, thread, "owed")


def _is_recognised(member: CastMember, known_as: str) -> bool:
    if member.hidden or not known_as:
        return False
    return member.shown_name == known_as or (member.is_lead and not member.alias)


def between(owing: Side, owed: Side) -> str:
    if owing.name and owed.name:
        return f"{owing.name} owes {owed.name}"
    return f"Owed to {owed.name}" if owed.name else owing.name


def columns_for(role: str, choice: Choice) -> dict[str, Any]:
    member = choice if isinstance(choice, CastMember) else None
    return {
        f"{role}_id": member and member.pk,
        f"{role}_known_as": member.shown_name if member and not member.hidden else "",
        f"{role}_is_party": choice == PARTY,
    }


def names_to_tell(state: TableState, thread: Thread) -> dict[str, str]:
    """By column, the names of those who were unseen when they were put on it, and are seen now."""
    unnamed = (role for role in ROLES if not getattr(thread, f"{role}_known_as"))
    members = {role: state.find(CastMember, getattr(thread, f"{role}_id")) for role in unnamed}
    return {
        f"{role}_known_as": member.shown_name
        for role, member in members.items()
        if member and not member.hidden
    }


@when_played
def _follow_new_names(action: Recorder, public: Sequence[Line]) -> None:
    """An open thread follows a renaming or an unmasking that Players saw, but never a disguise."""
    for line in (each for each in public if each.kind is LineKind.RENAME):
        for member in action.state.among(CastMember, line.about):
            for thread in [] if member.alias else action.state.rows(Thread):
                for role in ROLES:
                    named = getattr(thread, f"{role}_id"), getattr(thread, f"{role}_known_as")
                    if named == (member.pk, line.who):
                        action.update(thread, **columns_for(role, member))


class SideField(forms.ChoiceField):
    """It takes anyone whom the viewer may see, and lists those who are likely."""

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def offer(self, state: TableState, viewer: Viewer, chosen: object, known_as: str = "") -> None:
        self._state, self._viewer, self._known_as = state, viewer, known_as
        self.choices = lambda: self._listed(self._member(chosen))

    def _member(self, value: object) -> CastMember | None:
        member = self._state.find(CastMember, whole_number(str(value)))
        return member if member and self._viewer.sees(member) else None

    def _listed(self, chosen: CastMember | None) -> Iterator[tuple[str, Any]]:
        state, viewer = self._state, self._viewer
        yield from ((NOBODY, "Nobody"), (PARTY, "The party"))
        if self._known_as:
            yield UNCHANGED, self._known_as
        on_stage = [each for each in state.at_hand if not each.is_lead]
        others = {*self._offstage(), *filter(None, [chosen])} - {*state.leads, *on_stage}
        groups = {
            f"{state.ruleset.lead}s": state.leads,
            "On stage": on_stage,
            "Off stage": sorted(others, key=lambda each: (viewer.name_of(each), each.pk)),
        }
        for heading, members in groups.items():
            if seen := [(str(each.pk), self._label(each)) for each in members if viewer.sees(each)]:
                yield heading, seen

    def _offstage(self) -> list[CastMember]:
        npcs = CastMember.objects.filter(campaign=self._state.table_id, character__is_lead=False)
        seen = npcs if self._viewer.is_director else npcs.filter(hidden=False)
        return list(seen.select_related("character").order_by("-pk")[:OFFSTAGE_LISTED])

    def _label(self, member: CastMember) -> str:
        name = self._viewer.name_of(member)
        if member.hidden:
            return f"{name} (hidden, so not named to Players)"
        return name if name == member.shown_name else f"{name} (as {member.shown_name})"

    def clean(self, value: Any) -> Choice:
        if not value or value == PARTY or (value == UNCHANGED and self._known_as):
            return str(value or NOBODY)
        if member := self._member(value):
            return member
        raise forms.ValidationError(NOT_IN_CAST)
