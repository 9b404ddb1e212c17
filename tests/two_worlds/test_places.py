from tests.two_worlds import moves, places, secret_moves
from tests.two_worlds.d12 import D12World
from tests.two_worlds.test_two_worlds import _comparable, assert_alike  # noqa: F401


def test_places_and_people_look_the_same_in_both():
    def play(world):
        script = [places.scene_starts_at_a_place, moves.npc_enters_disguised, moves.npc_talks]
        for move in (*script, *places.OPEN, moves.npc_enters, moves.npc_vanishes):
            world.step(move, *[secret_moves.extras_hide, *places.SECRET] * world.side)
        world.watchers[0].wander("cast/", "journal/", most_alike=2)

    assert_alike(D12World, 0, play)
