"""Whether every Skill of a Pack can be unlocked."""

from collections.abc import Iterable, Mapping

from rules.checks.problem import Fault, Problem
from rules.models import Pack
from rules.models.d20 import Skill
from rules.resolvers.d20.methods import Node, circle, reachable


def check_tree(
    pack: Pack,
    edited: Iterable[tuple[Skill, Iterable[Skill]]] = (),
    removed: Iterable[Skill] = (),
) -> list[Problem]:
    """Circular prerequisites and unreachable Ranks, as they would be after an unsaved edit.

    `edited` pairs each new or changed Skill with the Skills that it is to require.
    """
    saved = Skill.objects.filter(pack=pack.pk).select_related("method")
    saved = saved.prefetch_related("requires_skills")
    pairs = [*((skill, skill.requires_skills.all()) for skill in saved), *edited]
    gone = {str(skill.uuid) for skill in removed}
    skills = {str(skill.uuid): skill for skill, _ in pairs}
    nodes = {
        key: node_of(skills[key], (each for each in required if str(each.uuid) not in gone))
        for key, required in {str(skill.uuid): required for skill, required in pairs}.items()
        if key not in gone and skills[key].is_offered
    }
    open_keys = reachable(nodes.values())
    faults = {key: _fault(key, nodes, skills, open_keys) for key in nodes if key not in open_keys}
    causes = {key: fault for key, fault in faults.items() if fault}
    # A circle through several Methods has no single cause, so every Skill in it is named.
    knot = ("requires_skills", "Its Rank and prerequisites wait on Skills that wait on it.")
    found = causes or dict.fromkeys(faults, knot)
    return [Problem(skills[key], *fault) for key, fault in found.items()]


def node_of(skill: Skill, required: Iterable[Skill]) -> Node:
    method = str(skill.method.uuid) if skill.method else None
    return Node(str(skill.uuid), method, skill.rank, frozenset(str(each.uuid) for each in required))


def _fault(
    key: str, nodes: Mapping[str, Node], skills: Mapping[str, Skill], open_keys: set[str]
) -> Fault | None:
    """Why a Skill is out of reach, unless that merely follows from another Skill's fault."""
    node = nodes[key]
    if chain := circle(key, nodes.values()):
        names = " needs ".join(skills[each].name for each in chain)
        return "requires_skills", f"Its prerequisites go in a circle: {names}."
    if node.rank and not node.rank_is_open(nodes.values()):
        gap = f"{skills[key].method} has no Rank {node.rank - 1} Skill on offer"
        return "rank", f"Rank {node.rank} cannot be reached: {gap}."
    for required in sorted(node.requires - open_keys):
        other = nodes.get(required)
        if other is None:
            name = skills[required].name if required in skills else "a Skill of another Pack"
            return "requires_skills", f"It needs {name}, which is not on offer."
        if other.method == node.method and (other.rank or 0) > (node.rank or 0):
            return "requires_skills", f"It needs {skills[required]}, which it must come before."
    return None
