"""Deleting and retiring, and the reasons against either."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy

from django.db import transaction
from django.db.models import ForeignObjectRel

from rules.checks import Problem
from rules.checks.d20.tree import check_tree
from rules.links import Links
from rules.models import READY_MADE, Entry, Pack
from rules.models.d20 import Method, Skill
from rules.models.pack import Visitor
from rules.resolvers.wording import listed
from rules.signals import announce_change
from rules.usage import touched_by


def against_deleting(
    entries: Sequence[Entry], user: Visitor, *, rewritten: Collection[Entry] = ()
) -> list[str]:
    """`rewritten` entries are being edited too, so what they name now does not count."""
    going = _with_skills(entries)
    reasons = [f"{entry} has been used at a table." for entry in going if _is_in_use(entry, user)]
    for pack in {entry.pack for entry in going}:
        links = Links(pack)
        for entry in (each for each in links if each not in going and each not in rewritten):
            reasons += [
                f"The {entry._meta.verbose_name} “{entry}” names {other}, under “{place}”."
                for place, other in links.named_by(entry)
                if other in going
            ]
        if not rewritten:
            reasons += map(str, new_tree_problems(pack, removed=_skills(going, pack)))
    return reasons


def against_deleting_pack(pack: Pack, user: Visitor) -> list[str]:
    if _is_held(pack):
        return [f"A campaign has played with {pack}. Its Director can put it away instead."]
    return [
        f"{entry} has been used at a table." for entry in Links(pack) if _is_in_use(entry, user)
    ]


def against_retiring(entries: Sequence[Entry]) -> list[Problem]:
    going = _with_skills(entries)
    problems: list[Problem] = []
    for pack in {entry.pack for entry in going}:
        drafts = [copy(skill) for skill in _skills(going, pack)]
        for draft in drafts:
            draft.retired = True
        problems += new_tree_problems(pack, [(draft, ()) for draft in drafts])
    return problems


def stranded_by(entries: Sequence[Entry]) -> list[Entry]:
    """Every Skill that nobody could reach, were these retired."""
    stranded: list[Entry] = []
    while problems := against_retiring([*entries, *stranded]):
        stranded += [problem.entry for problem in problems]
    return stranded


def follows_from_retiring(entries: Sequence[Entry]) -> list[str]:
    """What becomes of each entry that names one of these."""
    going, follows = _with_skills(entries), []
    for pack in dict.fromkeys(entry.pack for entry in going):
        links = Links(pack)
        for entry in (each for each in links if not each.retired and each not in going):
            named = dict.fromkeys(other for _, other in links.named_by(entry) if other in going)
            if not named:
                continue
            which = f"The {entry._meta.verbose_name} “{entry}”"
            names = listed(map(str, named))
            if isinstance(entry, READY_MADE[pack.ruleset]):
                follows.append(f"{which} has {names}, and is not offered until you change that.")
            else:
                follows.append(f"{which} names {names}, and goes on doing so.")
    return follows


@transaction.atomic
def retire(*, entries: Sequence[Entry]) -> None:
    for entry in entries:
        entry.retired = True
        entry.save(update_fields=["retired"])
    for pack in {entry.pack for entry in entries}:
        announce_change(pack)


def new_tree_problems(
    pack: Pack,
    edited: Sequence[tuple[Skill, Iterable[Skill]]] = (),
    removed: Sequence[Skill] = (),
) -> list[Problem]:
    """What a change would break. An old fault in some other Skill does not hold it up."""
    mine = {skill.uuid for skill, _ in edited}
    old = {str(each) for each in check_tree(pack) if each.entry.uuid not in mine}
    return [each for each in check_tree(pack, edited, removed) if str(each) not in old]


def _with_skills(entries: Iterable[Entry]) -> list[Entry]:
    def whole(entry: Entry) -> Iterator[Entry]:
        yield entry
        if isinstance(entry, Method):
            yield from entry.skills.select_related("pack", "method")

    return list(dict.fromkeys(each for entry in entries for each in whole(entry)))


def _skills(entries: Iterable[Entry], pack: Pack) -> list[Skill]:
    return [each for each in entries if isinstance(each, Skill) and each.pack_id == pack.pk]


def _is_in_use(entry: Entry, user: Visitor) -> bool:
    return _is_held(entry) or bool(touched_by(entry, user))


def _is_held(content: Entry | Pack) -> bool:
    """Whether a row of another app points here, even at a table that the asker may not see."""
    return any(
        link.field.model._base_manager.filter(**{link.field.name: content}).exists()
        for link in content._meta.get_fields(include_hidden=True)
        if isinstance(link, ForeignObjectRel) and link.field.model._meta.app_label != "rules"
    )
