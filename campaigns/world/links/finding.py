"""What a name means to whoever follows it."""

from campaigns.world.journal.mentions import Names, Subject


def find(names: Names, name: str) -> Subject | None:
    """A secret thing is as absent as one that never was."""
    return names.find(name)
