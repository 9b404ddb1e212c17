"""Which entry of the Pack each draft is, and which entries its names refer to."""

from collections.abc import Collection, Iterable, Iterator
from uuid import UUID, uuid4

from rules.files.contents import Contents
from rules.files.destination import identity
from rules.files.documents import Document, Draft
from rules.files.fields import normalized, suggestion
from rules.identity import own_uuid, steady_uuid
from rules.models import Entry, Pack
from rules.models.d20 import Method
from rules.resolvers.effects.fields import quoted
from rules.text import fold, loose


class Index:
    """Entries of one kind, found by exact name, by UUID, or by name in any case and spacing."""

    def __init__(self, model: type[Entry], entries: Iterable[Entry]) -> None:
        self.model = model
        self.named = {entry.name: entry for entry in entries}
        self.by_uuid = {str(entry.uuid): entry for entry in self.named.values()}
        self.loosely = {loose(name): entry for name, entry in self.named.items()}
        self.hints_left = 20  # Hints are limited, because each compares the name with every other.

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
    file, _ = identity(document)
    for model, entries in contents.items():
        drafts = [each for each in document.drafts if each.model is model]
        drafts = _distinct(drafts, {entry.name for entry in entries})
        found = _by_uuid(drafts, entries, pack, file)
        for key in (str, loose):
            taken = {entry.pk for entry in found.values()}
            free = {key(entry.name): entry for entry in entries if entry.pk not in taken}
            for draft in drafts:
                if draft not in found and key(draft.name) in free:
                    found[draft] = free.pop(key(draft.name))
        used = {each.uuid for each in entries} | {each.uuid for each in drafts}
        new = {draft: _new(draft, pack, used) for draft in drafts if draft not in found}
        if new and not pack.is_starter:
            _give_copies_own_uuids(model, new.values(), pack, file, used)
        entries += new.values()
        matched |= {draft: found.get(draft) or new[draft] for draft in drafts}
    return matched


def _by_uuid(
    drafts: list[Draft], entries: list[Entry], pack: Pack, file: UUID | None
) -> dict[Draft, Entry]:
    """Match drafts by their UUID, or by the UUID that an earlier import gave in its place."""
    free = {entry.uuid: entry for entry in entries}
    found = {draft: free.pop(draft.uuid) for draft in drafts if draft.uuid in free}
    for draft in drafts:
        own = draft.uuid and own_uuid(draft.uuid, pack=pack.uuid, file=file)
        if own in free:
            found[draft] = free.pop(own)
    return found


def _new(draft: Draft, pack: Pack, used: Collection[UUID | None]) -> Entry:
    steady = steady_uuid(f"{draft.model._meta.model_name}:{draft.name}")
    uuid = draft.uuid or (uuid4() if steady in used else steady)
    return draft.model(pack=pack, name=draft.name, uuid=uuid)


def _give_copies_own_uuids(
    model: type[Entry],
    new: Collection[Entry],
    pack: Pack,
    file: UUID | None,
    used: Collection[UUID | None],
) -> None:
    """An entry whose UUID some other Pack has is a copy, and gets one of its own."""
    others = model._default_manager.exclude(pack__uuid=pack.uuid)
    shared = set(others.filter(uuid__in=[e.uuid for e in new]).values_list("uuid", flat=True))
    for entry in new:
        if entry.uuid in shared:
            own = own_uuid(entry.uuid, pack=pack.uuid, file=file)
            entry.copied_from, entry.uuid = entry.uuid, uuid4() if own in used else own


def near_misses(matched: dict[Draft, Entry], contents: Contents) -> Iterator[str]:
    """A sheet makes each Method that it names, so a stray dot or accent would split one in two."""
    made = {id(entry) for draft, entry in matched.items() if draft.implied and entry.pk is None}
    first: dict[str, Entry] = {}
    for method in contents.get(Method, ()):
        other = first.setdefault(normalized(fold(method.name)) or method.name, method)
        if other is not method and id(method) in made:
            yield f"“{method}” and “{other}” become two Methods. If they are one, spell them alike."


def _distinct(drafts: list[Draft], stored: Collection[str]) -> list[Draft]:
    """Names that differ only in case are one, unless each is known to be an entry of its own."""

    def is_known(draft: Draft) -> bool:
        return bool(draft.uuid or draft.implied or draft.name in stored)

    named: dict[str, Draft] = {}
    alike: dict[str, Draft] = {}
    uuids: dict[UUID, Draft] = {}
    for draft in drafts:
        twin = alike.get(loose(draft.name))
        if twin and is_known(twin) and is_known(draft):
            twin = named.get(draft.name)
        if not draft.name:
            if not draft.faults.keys() & {"name", ""}:
                draft.fault("name", "It needs a name.")
        elif twin:
            draft.fault("name", f"{twin.place('')} has this name too. Keep one of them.")
        elif draft.uuid in uuids:
            draft.fault("uuid", f"{uuids[draft.uuid].place('')} has this UUID too. Leave one out.")
        else:
            named[draft.name] = alike[loose(draft.name)] = draft
            if draft.uuid:
                uuids[draft.uuid] = draft
    return list(named.values())
