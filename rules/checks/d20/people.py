"""Whether Species, NPC templates and ready-made Leads keep the rules."""

from collections.abc import Iterator, Sequence

from rules.checks.d20.tree import node_of
from rules.checks.problem import Fault, Related
from rules.models.d20 import ReadyMadeLead, Skill, Species
from rules.resolvers import effects
from rules.resolvers.d20.gear import Rarity
from rules.resolvers.d20.stats import STARTING, STARTING_ITEMS, Capacity
from rules.resolvers.d20.terms import Prowess, Talent
from rules.resolvers.effects import d20


def species_faults(related: Related) -> Iterator[Fault]:
    for skill in related["abilities"]:
        if not skill.is_ability:
            yield "abilities", f"{skill} belongs to a Method. An Ability is a Skill outside any."


def npc_faults(related: Related) -> Iterator[Fault]:
    if len(related["equipment"]) > (slots := STARTING[Capacity.SLOTS]):
        yield "equipment", f"An Inventory holds {slots} items."


def lead_faults(lead: ReadyMadeLead, related: Related) -> Iterator[Fault]:
    if len(related["equipment"]) > STARTING_ITEMS:
        yield "equipment", f"A new Lead takes at most {STARTING_ITEMS} items."
    for item in related["equipment"]:
        if item.rarity != Rarity.COMMON:
            yield (
                "equipment",
                f"{item} is {Rarity(item.rarity).label}. New Leads take Common items.",
            )
    if (species := getattr(lead, "species", None)) and species.pk:
        try:
            yield from (("skills", fault) for fault in _build_faults(species, related["skills"]))
        except effects.EffectError:
            yield "skills", "The effects of its Species or of one of its Skills need mending first."


def _build_faults(species: Species, skills: Sequence[Skill]) -> Iterator[str]:
    known = [*skills, *species.abilities.all()]
    sources = [species.source(), *(skill.source() for skill in known)]
    budget = d20.capacities(sources)[Capacity.XP].value
    if (spent := sum(skill.xp_cost for skill in skills)) > budget:
        yield f"These Skills cost {spent} XP, and a new {species} has {budget}."
    nodes = [node_of(skill, ()) for skill in skills]
    for skill, node in zip(skills, nodes, strict=True):
        if skill.is_ability:
            yield f"{skill} is an Ability, which cannot be bought."
        if node.rank and not node.rank_is_open(nodes):
            yield f"{skill} needs a Rank {node.rank - 1} Skill of {skill.method}."
        others = [source for source in sources if source.key != skill.key]
        yield from (f"{skill} needs {each}." for each in _unmet(skill, species, known, others))


def _unmet(
    skill: Skill, species: Species, known: Sequence[Skill], sources: Sequence[effects.Source]
) -> Iterator[str]:
    yield from (each.name for each in skill.requires_skills.all() if each not in known)
    if skill.requires_species and skill.requires_species != species:
        yield f"the Species {skill.requires_species}"
    if skill.requires_prowess:
        talent, needed = Talent(skill.requires_talent), Prowess(skill.requires_prowess)
        if d20.prowess(sources)[talent].value < needed:
            yield f"{needed.label} {talent.label}"
