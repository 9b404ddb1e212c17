"""Matching a file's Packs to the install's, or adding them. No existing Pack is changed."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db.models import Q

from campaigns.engine.portable.references import repoint
from campaigns.engine.portable.tables import Table, held_in, label_of, rows_of
from campaigns.models import PackChoice
from proscenium.campaign_files.archive import Archive, pack_member
from proscenium.campaign_files.errors import CampaignFileError, Damaged, TooLarge
from rules import limits
from rules.files.destination import free_pack_name
from rules.files.documents import Document, FileError
from rules.files.importer import carry_out
from rules.files.pack_json import read_json, write_json
from rules.files.plan import make_plan
from rules.identity import steady_uuid
from rules.models import KINDS, Entry, Pack
from rules.resolvers import effects

RULESETS = frozenset(KINDS)


@dataclass
class PackInFile:
    document: Document
    uuid: UUID
    is_starter: bool
    content_hash: str
    # The entries that the campaign's rows name, each with its number in the file.
    named: list[tuple[type[Entry], int, UUID]] = field(default_factory=list)


def content_models() -> list[Table]:
    return [Pack, *(model for kinds in KINDS.values() for model in kinds)]


def read_packs(archive: Archive, ruleset: str) -> list[PackInFile]:
    def rows(model: Table) -> Any:
        return archive.tables.get(label_of(model), tuple)()

    carried = [_read_pack(archive, row, ruleset) for row in rows(Pack)]
    held = [{(each.model, each.uuid) for each in pack.document.drafts} for pack in carried]
    for model in (model for kinds in KINDS.values() for model in kinds):
        for row in rows(model):
            number, uuid = row.get("pack"), _uuid(row.get("uuid"))
            known = type(number) is int and 0 < number <= len(carried)
            if not (uuid and known and (model, uuid) in held[number - 1]):
                raise Damaged(f"row {row['id']:,} of {label_of(model)} is in none of its Packs")
            carried[number - 1].named.append((model, row["id"], uuid))
    return carried


def _read_pack(archive: Archive, row: dict[str, Any], ruleset: str) -> PackInFile:
    if row["id"] > limits.CAMPAIGN_PACKS:
        raise TooLarge("its number of Packs", f"{limits.CAMPAIGN_PACKS}")
    name = pack_member(row["id"])
    try:
        source = archive.read(name, limits.PACK_BYTES).decode("utf-8-sig")
        document = read_json(source)
        document.raise_faults()
    except UnicodeDecodeError:
        raise Damaged(f"{name} is not UTF-8") from None
    except FileError as error:
        raise _unusable(name, error.messages[0]) from None
    if not (document.uuid and document.name):
        raise Damaged(f"{name} does not say which Pack it is")
    if document.ruleset != ruleset:
        raise Damaged(f"{name} is for another ruleset")
    return PackInFile(document, document.uuid, row.get("starter") is True, _content_hash(source))


def _uuid(raw: object) -> UUID | None:
    try:
        return UUID(str(raw))
    except ValueError:
        return None


def _content_hash(source: str) -> str:
    """The same for two Packs that differ only in name, and in UUIDs."""
    content = json.loads(source, object_hook=lambda each: each | {"uuid": None}) | {"name": None}
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _unusable(name: str, cause: object) -> CampaignFileError:
    return CampaignFileError(f"A Pack in the campaign file cannot be used ({name}). {cause}")


class PackPlacement:
    """Inside the import's transaction, this gives the Packs and their entries their ids."""

    def __init__(self, carried: list[PackInFile], ruleset: str, owner: Any) -> None:
        self.ruleset, self.owner = ruleset, owner
        self.notes: list[str] = []
        self.homes = [(each, self._home(each)) for each in carried]

    def ids(self, counts: dict[Table, int]) -> dict[Table, list[int]]:
        ids = {model: [0] * counts[model] for model in content_models()}
        ids[Pack] = [pack.pk for _, pack in self.homes]
        for carried, pack in self.homes:
            found = _entries(carried, pack)
            for model, number, uuid in carried.named:
                ids[model][number - 1] = found[model, uuid].pk
        return ids

    def follow_copies(self, campaign_id: int) -> None:
        """Effects name entries by UUID, so update them where an entry has another UUID here."""
        moves = {
            pack.pk: {str(old): str(new.uuid) for (_, old), new in _entries(carried, pack).items()}
            for carried, pack in sorted(self.homes, key=lambda home: home[0].document.name)
        }
        if any(old != new for uuids in moves.values() for old, new in uuids.items()):
            for model, rows in rows_of(campaign_id, None).items():
                repoint(rows, held_in(model), moves)

    def stand_in_for_starters(self, campaign_id: int) -> None:
        """A starter Pack that arrived as a copy is switched on, and the site's own is off."""
        choices = PackChoice.objects.filter(campaign_id=campaign_id)
        for carried, pack in self.homes:
            if carried.is_starter and not pack.is_starter:
                choices.get_or_create(
                    campaign_id=campaign_id, pack=pack, defaults={"enabled": True}
                )
                for starter in Pack.objects.filter(is_starter=True, uuid=carried.uuid):
                    choices.create(campaign_id=campaign_id, pack=starter, enabled=False)

    def _home(self, carried: PackInFile) -> Pack:
        packs, name = Pack.objects.filter(ruleset=self.ruleset), carried.document.name
        starter = carried.is_starter and packs.filter(is_starter=True, uuid=carried.uuid).first()
        named = {(model, uuid) for model, _, uuid in carried.named}
        if starter and named <= _entries(carried, starter).keys():
            self.notes.append(f"“{starter}” is this site's own starter Pack.")
            return starter
        # The second is the UUID that an earlier import gave this content, if the first was taken.
        uuids = [carried.uuid, steady_uuid(f"moved:{carried.uuid}:{carried.content_hash}")]
        same_uuid = packs.filter(Q(owner=None) | Q(owner=self.owner), uuid__in=uuids)
        for pack in same_uuid.filter(is_starter=False):
            if _content_hash(write_json(pack)) == carried.content_hash:
                self.notes.append(f"“{pack}” was here already, with the same content.")
                return pack
        taken = Pack.objects.filter(Q(owner=self.owner) | Q(is_starter=True))
        uuid = next(each for each in (*uuids, uuid4()) if not taken.filter(uuid=each).exists())
        pack = Pack(owner=self.owner, uuid=uuid, ruleset=self.ruleset)
        pack.name, pack.description = free_pack_name(name, pack), carried.document.description
        differs = same_uuid.exists()
        _install(carried.document, pack)
        beside = f" The “{name}” that was here differs, and is untouched." if differs else ""
        self.notes.append(f"“{pack}” was added as a new Pack.{beside}")
        return pack


def _entries(carried: PackInFile, home: Pack) -> dict[tuple[type[Entry], UUID | None], Entry]:
    """By their UUIDs in the file. A starter's entries are matched by UUID, and others by name."""
    here = [
        entry
        for model in KINDS[home.ruleset]
        for entry in model._default_manager.filter(pack=home).only("uuid", "name")
    ]
    if home.is_starter:
        return {(type(entry), entry.uuid): entry for entry in here}
    named = {(type(entry), entry.name.strip()): entry for entry in here}
    drafts = (draft for draft in carried.document.drafts if draft.uuid)
    return {(draft.model, draft.uuid): named[draft.model, draft.name] for draft in drafts}


def _install(document: Document, pack: Pack) -> None:
    """Each entry is checked alone, so that an author's unfinished Pack can still be imported."""
    try:
        plan = make_plan(document=document, pack=pack, checked=False)
        for entry in (edit.entry for edit in plan.edits):
            entry.clean_fields(exclude=[f.name for f in entry._meta.fields if f.is_relation])
            for name, holder in entry.effect_holders().items():
                effects.load(getattr(entry, name), holder)
        carry_out(plan, checked=False)
    except (FileError, ValidationError) as error:
        raise _unusable(pack.name, error.messages[0]) from None
    except ValueError as error:
        raise _unusable(pack.name, error) from None
