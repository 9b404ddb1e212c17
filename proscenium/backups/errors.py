from proscenium.archives import ArchiveError


class BackupError(ArchiveError):
    """Its message is for the host, and names the cause."""


class Damaged(BackupError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The backup is damaged: {cause.rstrip('.')}.")


class NotABackup(BackupError):
    def __init__(self) -> None:
        super().__init__("That is not a Proscenium backup. `proscenium backup FILE` makes one.")


class TooLarge(BackupError):
    def __init__(self, what: str, most: str) -> None:
        super().__init__(f"The backup is too large: {what} is over the limit of {most}.")


class TooNew(BackupError):
    def __init__(self, sign: str, what: str = "The backup") -> None:
        super().__init__(
            f"{what} is from a newer release of Proscenium: {sign}. Upgrade Proscenium to use it."
        )
