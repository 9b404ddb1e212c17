"""The Lantern Road's journal, its handouts and its next Scene."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw, ImageFont

from campaigns.demo import lantern_story
from campaigns.demo.troupe import Troupe
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from campaigns.models import Boundary, Handout, PreparedScene, Seat
from campaigns.tables.boundaries.views import add_boundary
from campaigns.world.journal.writing import NoteDraft, add_note
from rules.models.d20 import Equipment

_WICK = """---
aliases: The Lit Town
tags: town
tags: lantern-road
known for: lamp oil, and not sleeping
---
A market town whose lamps never go out. The road north leaves by [[The Toll Bridge]].

- The [[Village Smith]] works cheaply for anyone who brings gossip.
- The [[Pedlar]] sold [[Cass]] a ring, and seemed glad to be rid of it."""
_BRIDGE = """---
tags: lantern-road
toll: one coin a head
---
Rope, planks and a toll box, half a day from [[Wick]].

> Pay the box, not the voice.

Nobody in town would say whose voice.

> [!secret] Under the planks
> A troll sleeps there, and takes its pay in candle ends."""
_PLOT = """[[Madam Tallow]] is buying up the road's lanterns and letting them go out.

## What she wants

The ring that [[Cass]] carries. She pays the goblins at [[The Toll Bridge]] to watch for it."""
_RING = "It hums when we walk north. [[Cass]] says that it does not. Ask the [[Pedlar]] why."
_TALLOW = """---
aliases: The Chandler
tags: lantern-road
keeps: the Last Lamp
---
She was wardrobe mistress at the Harrow Playhouse, and left on the night that it first caught fire.

> [!secret]
> She has not cast a true shadow since."""
_PEDLAR = """---
tags: town
pitch: the night market at [[Wick]]
---
He is at every market on the road, always just ahead of you, and never seen walking.

> [!secret]
> Everything on his tray was lost by someone who is still looking for it."""
_GUILD = """---
tags: lantern-road
motto: Nobody walks in the dark
---
Once they tended every lamp between [[Wick]] and the sea. Nine are left, and two can climb."""
_GHOST_LIGHT = """A theatre leaves one lamp burning on its empty stage, so that those who haunt it \
can see to rehearse. Let it go out and they come looking for another. #superstition"""
_THEORY = """---
about: [[Wick]]
---
Nobody lights those lamps. I watched one for an hour, and it lit *itself*."""
_PLACES = {"Wick": (130, 400), "Toll Bridge": (400, 300), "The Last Lamp": (690, 130)}


def prepare(troupe: Troupe) -> None:
    """Before the evening's play, so that Undo on the demo's table takes back a move."""
    troupe.direct(
        "prepare_scene",
        title="The Last Lamp",
        drawing="tavern",
        description="An inn with forty lanterns on its porch, and one of them lit.",
    )
    scene = troupe.state.rows(PreparedScene)[-1]
    names = {"name": "Madam Tallow", "alias": "The innkeeper"}
    troupe.direct("prepare_npc", prepared=scene, **names, **lantern_story.TALLOW)
    troupe.direct("set_portrait", member=troupe.member("Madam Tallow"), emblem="witch-face")
    lantern_story.at_the_inn(troupe, scene)
    troupe.direct("prepare_loot", prepared=scene, equipment=troupe.entry(Equipment, "Bandages"))
    alt = "The road runs north-east from Wick, over a river at the Toll Bridge, to the Last Lamp."
    fields = {"title": "A map of the road", "alt": alt, "now": "on", "overrule": "on"}
    add_handout = COMMANDS.at(troupe.director.campaign)["add_handout"]
    run(add_handout, troupe.director, fields, files={"picture": _map()})
    troupe.direct("put_away_handout", handout=troupe.state.rows(Handout)[-1])
    letter = "*Let the players pass. Bring me only what hums.*\n\nT."
    troupe.direct("add_handout", title="A greasy letter", text=letter)
    for kind, text in (("line", "Harm to children"), ("veil", "Torture")):
        add_boundary(seat=troupe.director, kind=kind, text=text)
        troupe.direct("hear_boundary", boundary=troupe.state.rows(Boundary)[-1])


def write(troupe: Troupe, players: dict[str, Seat]) -> None:
    for seat, draft in (
        (players["Ash"], NoteDraft("Wick", "place", "shared", _WICK)),
        (troupe.director, NoteDraft("The Toll Bridge", "place", "shared", _BRIDGE)),
        (troupe.director, NoteDraft("Who is putting out the lamps", "plot", "directors", _PLOT)),
        (players["Bryn"], NoteDraft("That ring", "plot", "private", _RING)),
        (troupe.director, NoteDraft("The Lamplighters", "faction", "shared", _GUILD, "Wick")),
        (troupe.director, NoteDraft("Ghost lights", "lore", "shared", _GHOST_LIGHT)),
        (players["Cass"], NoteDraft("On Wick", "theory", "shared", _THEORY)),
    ):
        add_note(seat=seat, draft=draft, insist=True)  # “Toll” is in the hidden troll’s name too.
    people = {"Madam Tallow": ("directors", _TALLOW), "Pedlar": ("shared", _PEDLAR)}
    for name, (audience, text) in people.items():
        draft = NoteDraft(name, "person", audience, text)
        add_note(seat=troupe.director, draft=draft, member_id=troupe.member(name).pk)


def _map() -> SimpleUploadedFile:
    image, ink = Image.new("RGB", (840, 520), "#ead9b5"), "#4a2f1b"
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(30)
    pen.line([(300, 0), (370, 150), (400, 300), (500, 410), (530, 520)], "#8fb0bd", 26, "curve")
    pen.line(list(_PLACES.values()), ink, 5, "curve")
    for name, (x, y) in _PLACES.items():
        pen.ellipse((x - 13, y - 13, x + 13, y + 13), "#ffb14a", ink, 4)
        pen.text((x - 10, y - 45), name, ink, font, "mm", stroke_width=5, stroke_fill="#ead9b5")
    pen.rectangle((10, 10, 829, 509), outline=ink, width=3)
    encoded = BytesIO()
    image.save(encoded, "PNG")
    return SimpleUploadedFile("map.png", encoded.getvalue())
