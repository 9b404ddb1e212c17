from tests.support.journal import Editor, write
from tests.two_worlds.d12 import D12World
from tests.two_worlds.test_two_worlds import _comparable, assert_alike  # noqa: F401

TYPED = ("owe", "tower", '"owe nothing"', "owe&page=2", "zither", '"tower of zither"')


def pages_are_written(w):
    """In one world, each has a secret that would match better than its open words do."""
    secret = "We owe nothing to the zither." if w.side else "Amber."
    write(w.dee, "Zither" if w.side else "Lute", secret, "directors")
    for number in range(22):
        text = f"The tower of [[{'Zither' if w.side else 'Lute'}]]. %%{secret}%%"
        page = write(w.dee, f"Leaf {number}", text, "shared", insist="on")
        if number % 7 == 3:
            # Where Ana has written, the database cannot rule the secrets out for her.
            assert Editor(w.ana, page).save(title=f"Her leaf {number}")
    write(w.dee, "Wick", "They owe nothing.", "shared")


def test_no_secret_moves_a_hit():
    def play(world):
        world.step(pages_are_written)
        for path in ("search/", "search/quick/", "journal/"):
            for typed in TYPED:
                world.watchers[0].fetch(f"/tables/{world.table.id}/{path}?q={typed}")
        assert "Wick" in world.ana.reads("search/quick/", q="owe")

    assert_alike(D12World, 0, play)
