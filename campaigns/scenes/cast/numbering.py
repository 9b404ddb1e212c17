"""Telling namesakes apart: Goblin, Goblin 2, Goblin 3.

A number that Players see counts only the NPCs they have seen, or "Goblin 7" would betray six in
hiding. So the number in a secret name is temporary: the NPC gets a new one on being revealed.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from campaigns.engine.names import label, stem
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.telling import tell_of_new_name
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Scene

LONGEST_NAME = 60


def numbered(kind: str, count: int, taken: Iterable[str]) -> list[str]:
    """`count` names, numbered on from the highest in `taken`. A name that is unique gets none."""
    short = kind[: LONGEST_NAME - 5].rstrip()
    whole = kind[:LONGEST_NAME].casefold()
    labels = [(short.casefold(), 1) if name.casefold() == whole else label(name) for name in taken]
    used = [number for each, number in labels if each == short.casefold()]
    if count == 1 and not used:
        return [kind[:LONGEST_NAME]]
    first = max(used, default=0) + 1
    return [f"{short} {number}" for number in range(first, first + count)]


def with_own_number(*typed: str) -> list[str]:
    """The typed names that end in a number. Such a number is part of the name, and is kept."""
    return [name for name in typed if stem(name) != name]


def infer_typed_numbers(campaign_id: int) -> None:
    """Fill in `numbered_by_hand` for a cast from a file that lacks it.

    We number only namesakes, so a number on a name with no namesake must have been typed.
    """
    members = CastMember._base_manager.filter(campaign=campaign_id).select_related("character")
    names = {member: sorted({member.character.name, member.alias}) for member in members}
    kinds = Counter(stem(name) for own in names.values() for name in own)
    for member, own in names.items():
        member.numbered_by_hand = [name for name in with_own_number(*own) if kinds[stem(name)] == 1]
    CastMember._base_manager.bulk_update(names, ["numbered_by_hand"])


def newcomers(
    state: TableState,
    name: str,
    alias: str,
    count: int,
    scene: Scene | None,
    *,
    hidden: bool,
    company: list[CastMember] | None = None,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each one's true name, and their values as a CastMember.

    They are numbered among their `company`, by default the Scene's cast.
    """
    company = _company(state, scene) if company is None else company
    known, every = _known_names(company, scene), _every_name(company, scene)
    names = numbered(name, count, every if hidden or alias else known)
    aliases = numbered(alias, count, every if hidden else known) if alias else [""] * count
    own = with_own_number(name, alias)
    for true_name, shown_as in zip(names, aliases, strict=True):
        yield true_name, {"alias": shown_as, "hidden": hidden, "numbered_by_hand": own}


def number_for_players(play: Play, members: list[CastMember]) -> None:
    """Renumber NPCs whose names the Players are about to learn, counting only those seen."""
    for scene in dict.fromkeys(map(play.state.scene_of, members)):
        company = _company(play.state, scene)
        in_sight = _known_names([each for each in company if each not in members], None)
        lost = scene.lost_from_sight if scene else []
        kinds: dict[str, list[CastMember]] = {}
        for member in (each for each in members if play.state.scene_of(each) == scene):
            name = member.shown_name
            if name in (*lost, *member.numbered_by_hand) and not is_among(name, in_sight):
                in_sight.append(name)
            else:
                kinds.setdefault(stem(name), []).append(member)
        for kind, group in kinds.items():
            names = numbered(kind, len(group), [*in_sight, *lost])
            for member, name in zip(group, names, strict=True):
                _rename(play, member, name)


def is_among(name: str, names: Iterable[str]) -> bool:
    return label(name) in map(label, names)


def renumber_secret_names(play: Play, shown: list[CastMember]) -> None:
    """Renumber any secret name that is now the same as the name of one of the `shown`."""
    for scene in dict.fromkeys(map(play.state.scene_of, shown)):
        here = (each for each in shown if play.state.scene_of(each) == scene)
        holders = {label(each.shown_name): each for each in here}
        for other in _company(play.state, scene):
            if other.is_secret and holders.get(label(other.character.name), other) is not other:
                _renumber(play, other, scene)


def tell_apart(play: Play, scene: Scene, latest: Collection[CastMember] = ()) -> None:
    """Renumber until no two in the Scene share a name, for the Players or for the Directors.

    In a clash, a Lead keeps the name rather than an NPC, and the `latest` arrivals give way.
    A secret name never gives way to a Lead, or a Player could change it by renaming their Lead.
    """
    cast = sorted(play.state.cast_of(scene), key=lambda each: (not each.is_lead, each in latest))
    holders: dict[tuple[str, int], CastMember] = {}
    for member in (each for each in cast if not each.hidden):
        if label(was := member.shown_name) in holders:
            known = _known_names(_company(play.state, scene), scene)
            _rename(play, member, numbered(stem(was), 1, known)[0])
            tell_of_new_name(play, member, was, minor=True)
        holders[label(member.shown_name)] = member
    holders = {name: each for name, each in holders.items() if not each.is_lead}
    for member in (each for each in cast if each.is_secret and not each.is_lead):
        if holders.get(label(member.character.name), member) is not member:
            _renumber(play, member, scene)
        holders[label(member.character.name)] = member


def _renumber(play: Play, member: CastMember, scene: Scene | None) -> None:
    taken = _every_name(_company(play.state, scene), scene)
    play.update(member.character, name=numbered(stem(member.character.name), 1, taken)[0])


def _rename(play: Play, member: CastMember, name: str) -> None:
    if member.alias:
        play.update(member, alias=name)
    else:
        play.update(member.character, name=name)


def _company(state: TableState, scene: Scene | None) -> list[CastMember]:
    """The Scene's cast, and those whom the Players saw leave it, since they may come back."""
    if scene is None:
        return state.members
    cast = state.cast_of(scene)
    left = state.among(CastMember, [scene.pk], by="last_left_id")
    return cast + [each for each in left if not each.hidden and each not in cast]


def _known_names(company: list[CastMember], scene: Scene | None) -> list[str]:
    in_sight = [member.shown_name for member in company if not member.hidden]
    return in_sight + (scene.lost_from_sight if scene else [])


def _every_name(company: list[CastMember], scene: Scene | None) -> list[str]:
    secret = [name for member in company for name in (member.character.name, member.alias)]
    return secret + _known_names(company, scene)
