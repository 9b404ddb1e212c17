"""Refusals of a whole request, worded once for Django and for the layers in front of it."""

from dataclasses import dataclass

from django.template.loader import render_to_string

from proscenium import disk


@dataclass(frozen=True)
class Refused:
    status: int
    heading: str
    reason: str

    def page(self) -> str:
        return render_to_string("refused.html", {"heading": self.heading, "reason": self.reason})


NO_ROOM = Refused(507, "The server has no room", disk.FULL)


def over_limit(limit: str) -> Refused:
    reason = f"That is over the limit of {limit}, so nothing was changed."
    return Refused(413, "That was too large", reason)
