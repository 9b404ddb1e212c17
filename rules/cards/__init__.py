"""An entry as Players see it.

    skills = for_cards(pack.skills.all())
    cards = [entry_card(skill, pack.names()) for skill in skills]

Draw one with `{% include "rules/card.html" with card=... %}`, on a page that links
`css/cards.css`. Add `bare=True` to leave out the frame and the name.
"""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from django.db.models import QuerySet

from rules.cards import d12, d20
from rules.cards.card import EntryCard, Fact, Facts, Related, said
from rules.markdown import render_markdown
from rules.models import Entry
from rules.models.d20 import ReadyMadeLead, Skill
from rules.resolvers import effects
from rules.rulesets import RulesetKey

__all__ = ["EntryCard", "Fact", "entry_card", "for_cards"]

E = TypeVar("E", bound=Entry)
_WORDING = {RulesetKey.D20: (d20.kind, d20.facts), RulesetKey.D12: (d12.kind, d12.facts)}


def for_cards(entries: QuerySet[E]) -> QuerySet[E]:
    """Fetch along all that `entry_card` and `is_offered` read, so that they make no queries."""
    single = [each.name for each in entries.model._meta.fields if each.is_relation]
    deeper = ["skills__method"] if entries.model is ReadyMadeLead else []
    return entries.select_related(*single).prefetch_related(*entries.model.lists(), *deeper)


def entry_card(
    entry: Entry,
    names: Mapping[str, str],
    related: Related | None = None,
    *,
    reminders: bool = True,
    learnt: bool = False,
) -> EntryCard:
    """`names` is `Pack.names()`. `related` stands in for lists and parts not saved yet.

    A Skill that is `learnt` shows neither its price nor its prerequisites.
    """
    if related is None:
        related = {name: getattr(entry, name).all() for name in entry.lists()}
    kind, facts = _WORDING[entry.RULESET]
    parts = (part for name in entry.PARTS for part in related.get(name, ()))
    on_offer = entry if isinstance(entry, Skill) and not learnt else None
    price = d20.price(on_offer) if on_offer else ()
    return EntryCard(
        name=entry.name,
        kind=kind(entry),
        facts=said((*price, *facts(entry), *_members(entry, related))),
        description=render_markdown(entry.description),
        effects=tuple(_sentences(entry, names, reminders)),
        prerequisites=tuple(d20.prerequisites(on_offer, related)) if on_offer else (),
        retired=entry.retired,
        parts=tuple(d12.part_card(part.value, names) for part in parts),
    )


def _members(entry: Entry, related: Related) -> Facts:
    for each in entry._meta.many_to_many:
        if each.name != "requires_skills":
            yield str(each.verbose_name), ", ".join(map(str, related.get(each.name, ())))


def _sentences(entry: Entry, names: Mapping[str, str], reminders: bool) -> Iterator[str]:
    labels = {"tweak_effects": "Tweak: ", "temper_effects": "Temper: "}
    for field, holder in entry.effect_holders().items():
        rows = effects.load(getattr(entry, field), holder)
        for row in rows if reminders else effects.without_reminders(rows):
            yield labels.get(field, "") + effects.sentence(row, names)
