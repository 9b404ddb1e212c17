"""The World's list and pages among 2,400 notes, against the same among 100.

    python -m tests.benchmarks.world

`docs/performance.md` explains the figures.
"""

import random
import tempfile
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from tests.benchmarks.live import set_up
from tests.benchmarks.story import compare, loads, sends

WORDS = """the of and a to in was that with for his her they on at by from harbour bell lantern road
tower salt owes ferry tide market guild ledger cellar smoke river bridge oath winter coin letter
keeper stair gate widow captain rope chapel debt rumour north ash iron glass hollow mill"""
SYLLABLES = "an bel cor dun el fen gar hal is jor kel lom mar nor os pel quin ros sul tam ul ves"
FOLDERS = {"People": "person", "Places": "place", "Factions": "faction", "Lore": "lore"}
LINKS = 24


def pages(count, seed=1):
    """Each page's title, folder and text, as in a vault: some 4 KB, with 24 links."""
    luck, syllables = random.Random(seed), SYLLABLES.split()

    def name():
        return "".join(luck.choices(syllables, k=3))

    titles = {}
    while len(titles) < count:
        titles[f"{name()} {name()}".title()] = luck.choice(list(FOLDERS))
    words = [*WORDS.split(), *(name() for _ in range(3000))]
    # As in real writing, a few words and a few pages are far the most used.
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    named = list(titles)
    for title, folder in titles.items():
        links = luck.choices(named, cum_weights=weights[:count], k=LINKS // 4)
        links += luck.sample(named, LINKS - len(links))
        said = [" ".join(luck.choices(words, cum_weights=weights, k=22)) for _ in links]
        lines = [f"{each.capitalize()} [[{link}]]." for each, link in zip(said, links, strict=True)]
        head = f"---\naliases: {name().title()}\ntags: {luck.choice(words[17:57])}\n---\n"
        body = "\n\n".join(" ".join(lines[at : at + 4]) for at in range(0, LINKS - 4, 4))
        yield title, folder, f"{head}{body}\n\n> [!secret]\n> {' '.join(lines[-4:])}"


def grow_world(seat, notes, seed=1):
    """Give a Director's table this many pages, in four folders. Every other one is shared."""
    from django.db import transaction

    from campaigns.models import Mention, Note
    from campaigns.world.journal.indexing import reindex
    from campaigns.world.journal.secrets import Body
    from rules.markdown.links import LINK
    from rules.secret_text import split

    def new(title, topic, audience, **more):
        whose = {"campaign_id": seat.campaign_id, "author": seat, "editor": seat}
        return Note(title=title, topic=topic, audience=audience, secrets=[], **whose, **more)

    written = list(pages(notes, seed))
    with transaction.atomic():
        folders = Note.objects.bulk_create(new(name, "other", "directors") for name in FOLDERS)
        inside = {each.title: each for each in folders}
        made = Note.objects.bulk_create(
            new(title, FOLDERS[folder], ("shared", "directors")[at % 2], parent=inside[folder])
            for at, (title, folder, _) in enumerate(written)
        )
        by_title, mentions = {note.title: note for note in made}, []
        for note, (_, _, text) in zip(made, written, strict=True):
            named = {title: at for at, title in enumerate(dict.fromkeys(LINK.findall(text)), 1)}
            text, secrets = split(LINK.sub(lambda found, n=named: f"[[#{n[found[1]]}]]", text))
            Note.objects.filter(pk=note.pk).update(**Body(text, tuple(secrets)).columns)
            for title, number in named.items():
                target = by_title[title]
                words = title if target.audience == "shared" else ""
                mentions.append(Mention(note=note, number=number, target=target, words=words))
        Mention.objects.bulk_create(mentions)
        reindex(Note.objects.filter(pk__in=[note.pk for note in (*folders, *made)]))
    return made


def with_a_world(tables, notes):
    """Its first page is the one most linked to, and its `page` is a usual one."""
    from campaigns.models import Note, Seat
    from campaigns.world.journal.revealing import block_key
    from campaigns.world.journal.secrets import Body

    table = tables.in_a_scene()
    made = grow_world(Seat.objects.get(campaign=table.id, is_director=True), notes)
    page = Note.objects.get(pk=made[notes // 4 * 2].pk)
    rows = {"hub": made[0].pk, "page": page.pk, "title": page.title.replace(" ", "+")}
    rows |= {"folder": page.parent_id, "block": block_key(Body.of(page).secrets[0])}
    return replace(table, rows=rows | {"lead": table.leads[0]})


PATHS = {
    "The list": "journal/",
    "One kind": "journal/?topic=place",
    "The tree": "journal/?by=tree",
    "The tags": "journal/?by=tags",
    "A page": "journal/{page}/",
    "The page most linked to": "journal/{hub}/",
    "A page's editor": "journal/{page}/edit/",
    "A sheet": "cast/{lead}/",
}
MOVES = {
    f"{title}, for {who}": loads(seat, path)
    for title, path in PATHS.items()
    for seat, who in enumerate(("the Director", "a Player"))
}
MOVES["Revealing a secret"] = sends(
    0, "reveal_secret", undo=True, note=lambda r: r["page"], block=lambda r: r["block"]
)


def main():
    with tempfile.TemporaryDirectory() as name:
        tables = set_up(folder := Path(name))
        compare(folder, with_a_world(tables, 100), with_a_world(tables, 2400), MOVES)


if __name__ == "__main__":
    main()
