"""Vaults as people keep them, and moving them in and out."""

import re
import tempfile
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Note
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.secrets import text_for
from campaigns.world.vault.exporting import export_vault
from campaigns.world.vault.importing import import_vault


def png(colour="teal", size=(60, 40)):
    content = BytesIO()
    Image.new("RGB", size, colour).save(content, "PNG")
    return content.getvalue()


WICK = """\
---
alias: The Port, Old Wick
tags: [town, "#coast"]
ruler: [[Maud]]
founded: 1492-13-40
walled: no
cover: "[[quay.png]]"
---
Nine wharves. [[People/Maud|The Warden]] holds the chain. %%She sold it to [[Eel]].%%

![[quay.png|400]]

> [!secret] Under the quay
> A second door, drawn on ![[door.png]].

## Rumours

| d6 | They say |
| --- | --- |
| 1-6 | [[maud\\|She]] never sleeps, nor does [the Eel](../Factions/Eel.md). |
"""

VAULT = {
    ".obsidian/app.json": "{}",
    "Places/Wick.md": WICK,
    "Places/quay.png": png(),
    "Attachments/door.png": png("maroon"),
    "People/Maud.md": "Runs [[the port]], and denies [[Wick#Rumours]]. Owes [[Nobody Yet]].",
    "Factions/Factions.md": "All of them: [[Eel]], `[[not a link]]`.",
    "Factions/Eel.md": "---\ntype: NPC\n---\nA smuggler. ![[Maud]]\n\n```dataview\nLIST\n```",
    "People/Eel.md": "A cousin, no kin of [[Factions/Eel]].",
}


def zipped(files, folder=""):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(folder + name, data)
    return content.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def lay_out(files, folder):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def bring_in(person, files, replaces=lambda question: False, tell=lambda *_: None):
    """`files` are by their paths, or a zip's bytes."""
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(scratch, "vault.zip")
        place.write_bytes(files if isinstance(files, bytes) else zipped(files, "My vault/"))
        return import_vault(
            person.seat, Viewer.of(person.seat), place, replaces=replaces, tell=tell
        )


def take_out(person):
    file = BytesIO()
    export_vault(person.seat.campaign_id, Viewer.of(person.seat), file, lambda *_: None)
    return file.getvalue()


def page(source, table=None):
    pages = Note.objects.filter(source__in=[source, f"{source}/"])
    return pages.get(campaign=table.id) if table else pages.get()


def spelt(person, note):
    """Its text with each link as `[[<where it leads>…]]`, and a loose one as `[[?…]]`."""
    names = Names(TableState.snapshot(note.campaign_id), Viewer.of(person.seat))

    def target(found):
        mention = note.mentions.get(number=found[1], current=True)
        if mention.target:
            return f"[[<{mention.target.source or mention.target.title}>"
        if mention.member or mention.attachment:
            return f"[[<{names.words(mention)}>"
        return f"[[?{mention.words}"

    return re.sub(r"\[\[#([0-9]+)", target, text_for(names.viewer, note))
