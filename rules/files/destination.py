"""Which Pack a file goes into. It is never a starter, nor one that the importer may not change."""

from itertools import count
from uuid import UUID, uuid4

from django.db.models import Q, QuerySet

from rules.files.documents import Document, FileError
from rules.files.fields import parse
from rules.identity import steady_uuid
from rules.models import Pack
from rules.models.pack import Visitor
from rules.text import loose


def destination(
    *, document: Document, user: Visitor | None, chosen: Pack | None = None, name: str = ""
) -> Pack:
    """The Pack, perhaps unsaved, with the file's details filled in. No user means the host.

    It is `chosen`, or else the one called `name`, or else the importer's own copy of the file's.
    """
    changeable = Pack.objects.changeable_by(user) if user else Pack.objects.filter(is_starter=False)
    owner = user.pk if user else None
    own = changeable.filter(_own(user))
    uuid, file_name = identity(document)
    name = name.strip()
    pack: Pack | None
    if chosen:
        pack = changeable.filter(pk=chosen.pk).first()
        if pack is None:
            raise FileError(f"You may not change the Pack “{chosen}”.")
    elif name:
        pack = pack_named(name, own if user else changeable)
        if pack is None:
            _check_new_name(name)
            if uuid is None or Pack.objects.filter(owner=owner, uuid=uuid).exists():
                uuid = uuid4()
            pack = Pack(owner_id=owner, name=name, uuid=uuid)
    elif not file_name:
        raise NoPackNamed("This file does not say which Pack it belongs to.")
    else:
        if uuid:
            pack = own.filter(uuid=uuid, owner=owner).first() or own.filter(uuid=uuid).first()
        else:
            pack = pack_named(file_name, own)
        pack = pack or Pack(owner_id=owner, uuid=uuid or uuid4())
        pack.name = free_pack_name(file_name, pack)
    if pack.pk is None:
        pack.ruleset = document.ruleset.value
    # A file that is poured into some other Pack does not replace that Pack's description.
    if not document.is_sheet and (pack.pk is None or pack.uuid == uuid or pack.name == file_name):
        pack.description = document.description
    return pack


class NoPackNamed(FileError):
    """The admin and the command line each add how to name one."""


def _own(user: Visitor | None) -> Q:
    """The user's own Packs. The command line and the superusers count as one owner."""
    return Q(owner=None) | (Q(owner=user.pk) if user else Q(owner__is_superuser=True))


def identity(document: Document) -> tuple[UUID | None, str]:
    """The Pack's UUID and name. A starter Pack's file gets those of an editable copy."""
    if document.uuid and Pack.objects.filter(is_starter=True, uuid=document.uuid).exists():
        name = f"{document.name[:93]} (copy)" if document.name else ""
        return steady_uuid(f"copy:{document.uuid}"), name
    return document.uuid, document.name


def free_pack_name(name: str, pack: Pack) -> str:
    """One owner's Packs have different names, even when two files share one."""
    others = Pack.objects.filter(owner=pack.owner_id).exclude(pk=pack.pk)
    taken = set(others.values_list("name", flat=True))
    names = (name if n == 1 else f"{name[:90]} ({n})" for n in count(1))
    return next(each for each in names if each not in taken)


def _check_new_name(name: str) -> None:
    try:
        parse(Pack._meta.get_field("name"), name)
    except ValueError as error:
        raise FileError(f"The Pack's name: {error}") from None
    if name.startswith("#") and name[1:].isdecimal():
        raise FileError(f"There is no Pack {name} that can be changed.")
    if Pack.objects.filter(is_starter=True, name=name).exists():
        raise FileError(f"“{name}” is a starter Pack, which cannot be changed. Use another name.")


def pack_named(name: str, among: QuerySet[Pack]) -> Pack | None:
    """By exact name, then by “#id”, then in any letter case. Namesakes are an error."""
    packs = list(among.select_related("owner"))
    found = (
        [pack for pack in packs if pack.name == name]
        or [pack for pack in packs if f"#{pack.pk}" == name]
        or [pack for pack in packs if loose(pack.name) == loose(name)]
    )
    if len(found) > 1:
        raise FileError(
            f"{len(found)} Packs are called “{name}”. Give one's number, such as "
            f"'#{found[0].pk}', in place of the name:",
            *(described(pack) for pack in found),
        )
    return found[0] if found else None


def described(pack: Pack) -> str:
    whose = f"owned by {pack.owner}" if pack.owner else "shared by the host"
    return f"“{pack}” (#{pack.pk}, {'a starter Pack' if pack.is_starter else whose})"
