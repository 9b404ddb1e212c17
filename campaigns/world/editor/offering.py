"""The names in a page's text that its writer could link."""

from dataclasses import dataclass, field

from campaigns.models import NoteKey
from campaigns.world.journal.mentions import Names, Subject, is_secret
from campaigns.world.journal.stored_links import key_for
from rules.markdown.unlinked import Unlinked, unlinked


@dataclass
class Offer:
    label: str
    # Players would read other words for the link, or none.
    secret: bool
    # Where each starts and ends, in UTF-16 as a browser counts, and the link to put there.
    places: list[tuple[int, int, str]] = field(default_factory=list)


def offers(names: Names, text: str, note_id: int) -> list[Offer]:
    """In the order of the text. A page is not offered a link to itself."""
    found = unlinked(text, _known(names))
    names.expect(each.name for each in found)
    itself = next(map(names.one, names.notes([note_id]).values()), None)
    subjects = {name: names.find(name) for name in {each.name for each in found}}
    made: dict[Subject, Offer] = {}
    done = counted = 0
    for each in found:
        if (subject := subjects[each.name]) is None or subject == itself:
            continue
        if subject not in made:
            made[subject] = Offer(names.label(subject), is_secret(subject))
        words = text[each.start : each.end]
        if key_for(words) != key_for(names.name(subject)) and not names.has_open_aliases(subject):
            made[subject].secret = True
        start = counted + _in_utf16(text[done : each.start])
        done, counted = each.end, start + _in_utf16(words)
        made[subject].places.append((start, counted, _link(made[subject], words, each)))
    return list(made.values())


def _known(names: Names) -> list[str]:
    keys = NoteKey.objects.filter(campaign=names.table_id, note__in=names.pages)
    named = keys.exclude(kind=NoteKey.Kind.TAG).order_by("pk").values_list("shown", flat=True)
    return [*map(names.name, names.members.values()), *named]


def _link(offer: Offer, words: str, place: Unlinked) -> str:
    """An alias keeps its words, unless they would give away what the link keeps secret."""
    if offer.secret or key_for(words) == key_for(offer.label):
        return f"[[{offer.label}]]"
    bar = "\\|" if place.in_table else "|"
    return f"[[{offer.label}{bar}{words}]]"


def _in_utf16(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
