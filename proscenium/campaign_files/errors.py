from proscenium.archives import ArchiveError


class CampaignFileError(ArchiveError):
    """Its message is for whoever is moving the campaign, and names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(message[:600])


class Damaged(CampaignFileError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The campaign file is damaged: {cause.rstrip('.')}.")


class TooNew(CampaignFileError):
    def __init__(self, sign: str) -> None:
        super().__init__(
            f"The campaign file is from a newer release of Proscenium: {sign}. "
            "Upgrade Proscenium to import it."
        )


class TooLarge(CampaignFileError):
    def __init__(self, what: str, most: str) -> None:
        super().__init__(f"The campaign file is too large: {what} is over the limit of {most}.")


class NotACampaignFile(CampaignFileError):
    def __init__(self) -> None:
        super().__init__(
            "That is not a Proscenium campaign file. Export one from a campaign's Settings, and "
            "choose the .zip as it is. Pack files and backups are imported elsewhere."
        )
