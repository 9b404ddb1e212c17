"""What can be wrong with one field, of an entry or of a part."""

from collections.abc import Iterator

from django.core.exceptions import ValidationError

from rules.checks.problem import Fault
from rules.models import REFERRED, Entry, Part
from rules.resolvers import effects
from rules.resolvers.effects import EffectRow


def field_faults(entry: Entry | Part) -> Iterator[Fault]:
    """Lengths, bounds and choices, which the later checks take for granted."""
    try:
        entry.clean_fields(exclude={each.name for each in entry._meta.fields if each.is_relation})
    except ValidationError as error:
        for field, messages in error.message_dict.items():
            yield field, messages[0]
    for each in entry._meta.fields:
        value = getattr(entry, each.attname)
        # Django checks a TextField's length in forms only, and PostgreSQL cannot store a NUL.
        if isinstance(value, str) and each.editable:
            if each.get_internal_type() == "TextField" and len(value) > (each.max_length or 0):
                yield (
                    each.name,
                    f"It has {len(value)} characters, and the most is {each.max_length}.",
                )
            if "\x00" in value:
                yield each.name, "It contains a null character."


def dangling(entry: Entry, rows: tuple[EffectRow, ...]) -> Iterator[str]:
    for reference in effects.references(rows):
        model = REFERRED[entry.RULESET][reference.kind]
        if not model.objects.filter(pack=entry.pack_id, uuid=reference.uuid).exists():
            kind = model._meta.verbose_name
            yield f"Effect {reference.row} names a {kind} that is not in this Pack."
