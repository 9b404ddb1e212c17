from hypothesis import given
from hypothesis import strategies as st

from rules.resolvers.d20.gear import Distance
from rules.resolvers.d20.ground import Ground

APART = Ground({who: who for who in (1, 2, 3, 4)})


def test_everyone_starts_nearby():
    assert APART.between(1, 2) is Distance.NEARBY


def test_closing_in_joins_the_whole_cluster():
    ground = APART.stepped(1, 2, -1).stepped(3, 2, -1)
    assert ground.between(1, 3) is Distance.MELEE


def test_a_new_cluster_inherits_its_origins_distances():
    ground = APART.placed(2, 4, Distance.DISTANT).stepped(1, 2, -1).stepped(1, 2, 1)
    assert (ground.between(1, 2), ground.between(1, 4)) == (Distance.NEARBY, Distance.DISTANT)


def test_moving_takes_nobody_along():
    ground = APART.stepped(1, 2, -1).stepped(1, 3, 1)
    assert (ground.between(1, 3), ground.between(2, 3)) == (Distance.IN_RANGE, Distance.NEARBY)


people = st.sampled_from([1, 2, 3, 4])


@given(st.lists(st.tuples(people, people, st.sampled_from([-1, 1])), max_size=25))
def test_a_move_shifts_one_band_and_leaves_other_pairs_alone(moves):
    ground = APART
    for mover, other, step in moves:
        before, ground = ground, ground.stepped(mover, other, step)
        if mover != other:
            assert ground.between(mover, other) == max(
                1, min(4, before.between(mover, other) + step)
            )
        rest = [who for who in ground.clusters if who != mover]
        assert all(ground.between(a, b) == before.between(b, a) for a in rest for b in rest)
