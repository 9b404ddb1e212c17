"""UUIDs that every site works out alike. Stored Packs and files depend on these never changing."""

from uuid import UUID, uuid5

_NAMESPACE = UUID("6f1d5c0e-8a43-4b7e-9d52-70c3a1e4b9f8")


def steady_uuid(name: str) -> UUID:
    """The same UUID for the same name, for an entry or a Pack whose file gives it none."""
    return uuid5(_NAMESPACE, name)


def own_uuid(shared: UUID, *, pack: UUID, file: UUID | None) -> UUID:
    """A new UUID for an entry imported into `pack`, whose own UUID another Pack already has.

    It depends on `file`, the UUID of the file's Pack, so only the same file finds the entry again.
    """
    return steady_uuid(f"own:{pack}:{file}:{shared}")
