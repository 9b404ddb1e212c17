"""Which entry of the Pack each draft is, and which entries its names refer to."""

from collections.abc import Iterable, Iterator
from uuid import UUID, uuid4, uuid5

from rules.files.contents import Contents
from rules.files.documents import Document, Draft
from rules.files.values import loose, squeezed, suggestion
from rules.models import Entry, Method, Pack
from rules.resolvers.effects.fields import quoted
from rules.text import fold

_NAMESPACE = UUID("6f1d5c0e-8a43-4b7e-9d52-70c3a1e4b9f8")


def steady_uuid(name: str) -> UUID:
    """For what a file gives no UUID, so that every install agrees on it."""
    return uuid5(_NAMESPACE, name)


class Index:
    """Entries of one kind, found by exact name, by UUID, or by name in any case and spacing."""

    def __init__(self, model: type[Entry], entries: Iterable[Entry]) -> None:
        self.model = model
        self.named = {entry.name: entry for entry in entries}
        self.by_uuid = {str(entry.uuid): entry for entry in self.named.values()}
        self.loosely = {loose(name): entry for name, entry in self.named.items()}
        self.hints_left = 20  # Each compares the name with every other.

    def find(self, name: str) -> Entry | None:
        return self.named.get(name) or self.by_uuid.get(name) or self.loosely.get(loose(name))

    def get(self, name: str) -> Entry:
        if entry := self.find(name):
            return entry
        self.hints_left -= 1
        hint = suggestion(name, self.named) if self.hints_left > 0 else ""
        raise ValueError(f"The Pack has no {self.model._meta.verbose_name} {quoted(name)}.{hint}")


def match(document: Document, pack: Pack, contents: Contents) -> dict[Draft, Entry]:
    """By UUID, else by name, else a new entry, which joins `contents`. Repeats are faults."""
    matched: dict[Draft, Entry] = {}
    for model, entries in contents.items():
        drafts = _distinct([each for each in document.drafts if each.model is model])
        uuids = {entry.uuid: entry for entry in entries}
        found = {draft: uuids[draft.uuid] for draft in drafts if draft.uuid in uuids}
        for exact in (True, False):
            taken = {entry.pk for entry in found.values()}
            key = str if exact else loose
            free = {key(entry.name): entry for entry in entries if entry.pk not in taken}
            for draft in drafts:
                if draft not in found and key(draft.name) in free:
                    found[draft] = free.pop(key(draft.name))
        used = {*uuids, *(draft.uuid for draft in drafts)}
        for draft in drafts:
            if draft not in found:
                steady = steady_uuid(f"{model._meta.model_name}:{draft.name}")
                uuid = draft.uuid or (uuid4() if steady in used else steady)
                found[draft] = model(pack=pack, name=draft.name, uuid=uuid)
                entries.append(found[draft])
            matched[draft] = found[draft]
    return matched


def near_misses(matched: dict[Draft, Entry], contents: Contents) -> Iterator[str]:
    """A sheet makes each Method that it names, so a stray dot or accent would split one in two."""
    made = {id(entry) for draft, entry in matched.items() if draft.implied and entry.pk is None}
    first: dict[str, Entry] = {}
    for method in contents.get(Method, ()):
        other = first.setdefault(squeezed(fold(method.name)) or method.name, method)
        if other is not method and id(method) in made:
            yield f"“{method}” and “{other}” become two Methods. If they are one, spell them alike."


def _distinct(drafts: list[Draft]) -> list[Draft]:
    seen: dict[object, Draft] = {}
    kept = []
    for draft in drafts:
        # A pack file carries UUIDs, and with them names that differ only in case.
        name = draft.name if draft.uuid else loose(draft.name)
        if not draft.name:
            if not draft.faults.keys() & {"name", ""}:
                draft.fault("name", "It needs a name.")
        elif name in seen:
            draft.fault("name", f"{seen[name].place('')} has this name too. Keep one of them.")
        elif draft.uuid in seen:
            draft.fault("uuid", f"{seen[draft.uuid].place('')} has this UUID too. Leave one out.")
        else:
            seen[name] = seen[draft.uuid or name] = draft
            kept.append(draft)
    return kept
