"""The page that says whose art and code the site ships, and under which licences."""

from collections import defaultdict
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.art.emblems import EMBLEMS, Emblem


class Work(NamedTuple):
    # Its folder in `static/vendor/`, which holds its LICENSE.
    folder: str
    name: str
    address: str
    use: str
    licence: str


WORKS = (
    Work("game-icons", "Game-icons.net", "https://game-icons.net", "The emblems", "CC BY 3.0"),
    Work("lucide", "Lucide", "https://lucide.dev", "The icons on controls", "ISC and MIT"),
    Work(
        "fraunces",
        "Fraunces",
        "https://github.com/undercasetype/Fraunces",
        "The type of names and headings",
        "SIL Open Font License 1.1",
    ),
    Work("bootstrap", "Bootstrap", "https://getbootstrap.com", "Forms and buttons", "MIT"),
    Work("leaflet", "Leaflet", "https://leafletjs.com", "Maps to pan and pinch", "BSD 2-Clause"),
    Work(
        "client-zip",
        "client-zip",
        "https://github.com/Touffy/client-zip",
        "Sending a vault's folder",
        "MIT",
    ),
    Work("htmx", "htmx", "https://htmx.org", "Pages that stay live", "Zero-Clause BSD"),
)


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    drawn: dict[str, list[Emblem]] = defaultdict(list)
    for emblem in EMBLEMS.values():
        drawn[emblem.author].append(emblem)
    authors = sorted(drawn.items(), key=lambda each: (-len(each[1]), each[0]))
    works = [(work, _notice(work)) for work in WORKS]
    return render(request, "rules/credits.html", {"works": works, "authors": authors})


def _notice(work: Work) -> str:
    return (settings.BASE_DIR / "static/vendor" / work.folder / "LICENSE").read_text("utf-8")
