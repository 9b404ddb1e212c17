"""What the editor and a link's card tell a Player."""

from campaigns.models import Note
from tests.support.journal import send, write
from tests.support.sheets import upload
from tests.two_worlds import moves, pages
from tests.two_worlds.d12 import D12World
from tests.two_worlds.test_two_worlds import _comparable, assert_alike  # noqa: F401

TEXT = "Jory Oars and the Cellar. [[Cellar]] [[Jory]] ![[Sketch.png]]"


def sketch():
    file = upload()
    file.name = "Sketch.png"
    return file


def cellar_is_drawn_in_secret(w):
    embed = send(w.dee, "journal/add-picture/", picture=sketch()).json()["embed"]
    write(w.dee, "Cellar", f"{w.secret} {embed}", "directors", aliases="Jory\nOars")


def players_write(w):
    page = Note.objects.filter(campaign=w.table.id, audience="shared").earliest("pk")
    draft = {"title": "A", "text": f"{TEXT} {page.title}", "topic": "lore", "audience": "shared"}
    for watcher in w.watchers[:2]:
        for path, fields in {
            "journal/add-picture/": {"picture": sketch()},
            "journal/unlinked/": draft,
            f"journal/preview/?note={page.pk}": draft,
        }.items():
            answer = send(watcher.person, path, **fields)
            assert answer.status_code == 200
            watcher.note(path, answer.text)
        for path in (
            *(f"names/?own=on&pictures=on&q={letters}" for letters in ("", "ce", "oar", "sk")),
            *("card/?name=Cellar", "card/?name=Oars", f"card/?key=note:{page.pk}"),
        ):
            watcher.fetch(f"/tables/{w.table.id}/link/{path}")


def test_the_editor_and_cards_look_the_same_in_both():
    def play(world):
        world.step(moves.npc_enters)
        world.step(pages.person_gets_a_page)
        secrets = [cellar_is_drawn_in_secret, *pages.SECRET]
        world.step(moves.someone_talks, *secrets * world.side)
        world.step(players_write)

    assert_alike(D12World, 0, play)
