"""What every table holds. A ruleset declares its own in `campaigns/<key>/portable.py`."""

import re
from typing import Any

from django.db.models import Q

from campaigns.engine.index import stored
from campaigns.engine.lines import Line, Throw
from campaigns.engine.portable.registry import (
    card_facts,
    cards_hold,
    holds,
    keeps_private,
    leaves_behind,
    open_to_directors,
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
    Campaign,
    Card,
    CastMember,
    Event,
    Handout,
    Mention,
    Note,
    NoteVersion,
    PrivateNote,
    Scene,
    Seat,
)
from campaigns.models.journal import Audience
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


# Whatever lets somebody in, or ties the campaign to this install.
leaves_behind(Campaign, "invite", "demo")
leaves_behind(Seat, "user", "link_hash", "link_works_once", "relinked_at", "knocks")
leaves_behind(Seat, "sealed_at", "password_unseals", "first_sealed_at", "seated_at", "has_directed")
leaves_behind(Seat, "notes_stayed_behind")
# The undo record is in this release's column names, and the key is for one browser's retries.
leaves_behind(Event, "changes", "key")

open_to_directors(CastMember)
keeps_private(Event, lambda me: Q(for_directors=False) & ~me.private("audience", "created_at"))
keeps_private(PrivateNote, lambda me: ~me.private("seat", "saved_at"))
_only_me = Q(audience=Audience.PRIVATE)
keeps_private(Note, lambda me: _only_me & ~me.private("author", "saved_at"))
keeps_private(NoteVersion, lambda me: _only_me & ~me.private("note__author", "saved_at"))
# One that only an earlier version has may come from a private draft, and has no date of its own.
_from_a_draft = Q(current=False, note__versions__audience=Audience.PRIVATE)
keeps_private(
    Mention, lambda me: _from_a_draft & (Q() if me.sealed_at else ~Q(note__author=me.seat_id))
)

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
