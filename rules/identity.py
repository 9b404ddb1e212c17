"""UUIDs that every site works out alike. Stored Packs and files depend on these never changing."""

from uuid import UUID, uuid5

_NAMESPACE = UUID("6f1d5c0e-8a43-4b7e-9d52-70c3a1e4b9f8")


def steady_uuid(name: str) -> UUID:
    """For what a file gives no UUID."""
    return uuid5(_NAMESPACE, name)


def own_uuid(shared: UUID, *, pack: UUID, file: UUID | None) -> UUID:
    """For an entry of `pack` that came with another Pack's UUID, in a file of the Pack `file`.

    The same file finds the entry by it again, and a file of some other copy does not.
    """
    return steady_uuid(f"own:{pack}:{file}:{shared}")
