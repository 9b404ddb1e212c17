from proscenium.archives import ArchiveError


class BackupError(ArchiveError):
    """Its message is for the host, and names the cause."""


class Damaged(BackupError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The backup is damaged: {cause.rstrip('.')}.")


class TooNew(BackupError):
    """A database or a backup that only a later release understands."""
