"""What every table holds. A ruleset declares its own in `campaigns/<key>/portable.py`."""

import re
from typing import Any

from campaigns.engine.index import stored
from campaigns.engine.lines import Line, Throw
from campaigns.engine.portable.registry import (
    card_facts,
    cards_hold,
    holds,
)
from campaigns.engine.portable.shapes import (
    Mover,
    Shape,
    as_text,
    effects,
    fields,
    id_of,
    instance_of,
    keyed,
    list_of,
    maybe,
    number,
    picture,
    source_key,
    text,
)
from campaigns.models import (
    Card,
    CastMember,
    Event,
    Handout,
    Note,
    NoteVersion,
    Scene,
    Seat,
)
from characters.models import ActiveCondition, Character, Tally
from rules.resolvers.effects.verbs.d12 import D12Holder
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.secret_text import Secret

member = id_of(CastMember)


def by_member(shape: Shape) -> Shape:
    return keyed(as_text(member), shape)


def card(**shapes: Shape) -> Shape:
    return fields(started_by=id_of(Seat), **shapes)


def _tags(value: Any, mover: Mover) -> str:
    """Those that are numbers are cast members."""
    tags = re.findall(r"\[([^][]*)\]", text(value, mover))
    moved = (as_text(member)(tag, mover) if tag.isdigit() else tag for tag in tags)
    return "".join(map(stored, sorted(moved)))


_throw = instance_of(
    Throw,
    faces=list_of(number, least=1),
    sides=number,
    tone=text,
    complications=number,
    member=maybe(member),
)
_lines = list_of(
    instance_of(
        Line,
        throws=list_of(_throw),
        about=list_of(member),
        amount=number,
        kind=text,
        privacy=text,
        scene_number=number,
    )
)
holds(Event, facts=_lines, secret_facts=_lines, tags=_tags, amends=list_of(number))

holds(Card, facts=card_facts, ticked=by_member(list_of(source_key)))
cards_hold("", reminder=card())

holds(CastMember, numbered_by_hand=list_of(text))
holds(Scene, lost_from_sight=list_of(text))
_secrets = list_of(instance_of(Secret, at=number, author=id_of(Seat)))
holds(Note, secrets=_secrets)
holds(NoteVersion, secrets=_secrets)
holds(Character, portrait=picture)
holds(Handout, picture=picture)
holds(ActiveCondition, key=source_key, effects=effects(D20Holder.CONDITION, D12Holder.CONDITION))
holds(Tally, key=source_key)
