"""What the cards of Three Phases entries say."""

from collections.abc import Mapping

from django.utils.text import capfirst

from rules.cards.card import EntryCard, Facts, Related, members, said
from rules.markdown import render_markdown
from rules.models import Entry
from rules.models.d12 import Npc, ReadyMadeCharacter, Tactic, Weapon
from rules.resolvers.d12.npcs import NamedAttack, NamedWeakness
from rules.resolvers.d12.terms import Aim, Reach
from rules.resolvers.effects import sentence
from rules.resolvers.wording import counted


def head(entry: Entry, names: Mapping[str, str], related: Related, *, learnt: bool) -> EntryCard:
    """All of the card but its description and effects."""
    parts = (part_card(part.value, names) for name in entry.PARTS for part in related.get(name, ()))
    facts = said((*_facts(entry), *members(entry, related)))
    return EntryCard(entry.name, _kind(entry), facts, parts=tuple(parts))


def _kind(entry: Entry) -> str:
    if isinstance(entry, Tactic) and entry.bonus:
        return "Bonus Tactic"
    return str(capfirst(entry._meta.verbose_name))


def _facts(entry: Entry) -> Facts:
    match entry:
        case Weapon():
            yield "Presence", str(entry.presence)
        case Tactic():
            yield "Cost", f"{entry.cost} Chance"
            yield "Limit", entry.limit and f"{counted(entry.limit, 'use')} per Battle"
            if entry.target != Aim.SELF:
                yield "Target", Aim(entry.target).label
                yield "Reach", Reach(entry.reach).label
        case Npc():
            yield "Presence", str(entry.presence)
            yield "Harm limit", entry.harm_limit or "None"
        case ReadyMadeCharacter():
            yield "Pronouns", entry.pronouns
            yield "Weapon", entry.weapon or "Unarmed"


def part_card(part: NamedAttack | NamedWeakness, names: Mapping[str, str]) -> EntryCard:
    """An Attack or a Weakness. A Weakness's card names the Attack that it provokes."""
    if isinstance(part, NamedAttack):
        label, rows, found = "Attack", part.rows, said(_attack_facts(part))
    else:
        label, rows, found = "Weakness", part.all_rows, said([("Provokes", part.provokes)])
    sentences = tuple(sentence(row, names) for row in rows)
    return EntryCard(part.name, label, found, render_markdown(part.description), sentences)


def _attack_facts(attack: NamedAttack) -> Facts:
    yield "Harm", "Its Presence, split" if attack.harm is None else str(attack.harm)
    yield from (("Target", attack.target.label), ("Reach", attack.reach.label))
    yield "Tell", attack.tell
