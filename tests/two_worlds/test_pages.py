from tests.two_worlds import moves, pages
from tests.two_worlds.d12 import D12World
from tests.two_worlds.test_two_worlds import _comparable, assert_alike  # noqa: F401


def test_pages_look_the_same_in_both():
    def play(world):
        world.step(moves.npc_enters)
        for move in pages.OPEN:
            world.step(move)
            world.step(moves.someone_talks, *pages.SECRET * world.side)
        world.step(pages.secret_is_revealed)
        world.watchers[0].wander("journal/", most_alike=2)

    assert_alike(D12World, 0, play)
