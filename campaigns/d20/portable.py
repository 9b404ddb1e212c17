"""Where Proscenium's rows and cards keep ids, for campaign files."""

from typing import Any

from django.core.exceptions import ValidationError

from campaigns.d20.attacks.strikes import AttackProfile, Strike, Volley
from campaigns.d20.attacks.windows import Offer
from campaigns.engine.portable.registry import cards_hold, holds
from campaigns.engine.portable.shapes import (
    Misfit,
    Mover,
    as_text,
    effects,
    fields,
    flag,
    id_of,
    in_order,
    instance_of,
    keyed,
    list_of,
    maybe,
    number,
    source_key,
    text,
    words,
)
from campaigns.engine.portable.shared import by_member, card, member
from campaigns.models import Card, Seat
from campaigns.models.d20 import Award, Combatant, Fight
from characters.equipment.catalogue import DETAILS
from characters.models import ActiveCondition
from characters.models.d20 import Baggage, Item, Tweak
from rules.models.d20 import Equipment, Skill
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.rulesets import RulesetKey

_item, _members, _dice = id_of(Item), list_of(member), list_of(number)
_half = effects(D20Holder.TWEAK)
_modifiers = list_of(in_order(text, words, number))
_roller = fields(
    using=maybe(source_key),
    item=maybe(_item),
    targets=_members,
    modifiers=_modifiers,
    ticks=list_of(fields(key=source_key, modifiers=_modifiers)),
)
_rollers = by_member(_roller)
_means = instance_of(
    AttackProfile, range=number, damage=maybe(number), using=maybe(source_key), item=maybe(_item)
)
_strike = instance_of(
    Strike,
    attacker=member,
    targets=_members,
    means=_means,
    ticked=list_of(source_key),
    guards=list_of(in_order(member, source_key, text, effects(D20Holder.CONDITION))),
    frozen=_roller,
    defenses=by_member(in_order(number, list_of(text))),
    kept=number,
    rolled_under=list_of(id_of(ActiveCondition)),
    hits=_members,
)
_volley = instance_of(Volley, strikes=list_of(_strike), dice=_dice, fallen=_members)
_offer = instance_of(Offer, cue=source_key, subject=member, attacker=maybe(member), damage=number)
_side = fields(items=list_of(fields(id=_item)), scales=number)

cards_hold(
    RulesetKey.D20,
    talent=card(challenge=number, rollers=_rollers),
    fate=card(target=number, rollers=_rollers),
    contest=card(round=number, rollers=_rollers, sides=list_of(fields(dice=_dice))),
    attack=card(volley=_volley, rollers=_rollers),
    cue=card(attack=maybe(id_of(Card)), offers=list_of(_offer)),
    drop=card(baggage=number),
    death=card(),
    trade=card(sides=by_member(_side), agreed=_members, overloads=by_member(number)),
    tweak=card(
        item=_item, scales=number, version=number, tweak_effects=_half, temper_effects=_half
    ),
)


def _improvised(value: Any, mover: Mover) -> Any:
    """An Equipment's own fields, none of which is an id."""
    if not isinstance(value, dict) or not value.keys() <= {"name", *DETAILS}:
        raise Misfit("is not an item")
    entry = Equipment(**value)
    try:
        entry.clean_fields(exclude=["pack"])
    except (ValidationError, TypeError, OverflowError):
        raise Misfit("is not a usable item") from None
    effects(D20Holder.ITEM)(entry.effects, mover)
    return value


_again = fields(
    member=member,
    members=member,
    target=member,
    targets=_members,
    weapon=_item,
    item=_item,
    skill=id_of(Skill),
)
holds(Award, leads=by_member(flag), seats=keyed(as_text(id_of(Seat)), flag))
holds(Combatant, again=fields(fields=_again))
holds(Fight, gaps=list_of(in_order(number, number, number)))
holds(Item, improvised=_improvised)
holds(Tweak, tweak_effects=_half, temper_effects=_half)
holds(Baggage, effects=effects(D20Holder.BAGGAGE))
