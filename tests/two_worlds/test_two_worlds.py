"""What a Player receives depends only on what they have been shown."""

from datetime import UTC, datetime

import pytest

from campaigns.engine.kinds import DECLARED, PUBLIC, Secret, Stored
from campaigns.engine.projection.viewer import Viewer
from campaigns.history.statistics.counting import _counts
from campaigns.models import Boundary, Handout
from tests.two_worlds import backdrops, d12, d20, faces, maps, moves, relations, tables, threads
from tests.two_worlds.d12 import D12World
from tests.two_worlds.d20 import D20World
from tests.two_worlds.kinds import differing, every_kind
from tests.two_worlds.watching import Watcher, first_difference, spread_table_ids

STEPS = 45
WORLDS = {"d20": D20World, "d12": D12World}


class StoppedClock(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime(2030, 5, 4, 20, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _comparable(db, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.datetime", StoppedClock)
    spread_table_ids()
    # With the clock stopped, an earlier test's table has the same id, age and sequence number.
    _counts.cache_clear()


def played(kind, seed, play):
    worlds = [kind(seed, side) for side in (0, 1)]
    for world in worlds:
        play(world)
        print(f"World {world.side}:", *world.story, sep="\n")
    return worlds


def telltale(worlds):
    pairs = zip(*(world.watchers for world in worlds), strict=True)
    return "\n\n".join(filter(None, (first_difference(*pair) for pair in pairs)))


def difference(kind, seed, play):
    return telltale(played(kind, seed, play))


def assert_alike(kind, seed, play):
    if found := difference(kind, seed, play):
        pytest.fail(found, pytrace=False)


def at_random(world):
    world.step(type(world).opening)
    for _ in range(STEPS):
        secrets = world.whim.choices(world.secret_moves, k=world.whim.randrange(3))
        world.step(world.luck.choice(world.open_moves), *secrets)
    world.look_around()
    world.move_house()


def in_order(*script):
    def play(world):
        for move in script:
            world.step(move)

    return play


@pytest.mark.parametrize("ruleset", WORLDS)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))]
)
def test_random_play_looks_the_same_in_both(ruleset, seed):
    assert_alike(WORLDS[ruleset], seed, at_random)


def misdeclared(differ):
    """The secret kinds that the worlds do not put to the test, and the public ones that differ."""
    secret = {model for model, kind in DECLARED.items() if kind.secrecy != PUBLIC}
    return secret ^ differ


def test_the_worlds_differ_in_just_the_kinds_that_are_declared_secret(monkeypatch):
    differ = set()
    for kind in WORLDS.values():
        worlds = played(kind, 0, every_kind)
        differ |= differing(*worlds)
        for world in worlds:
            world.look_around()
        assert not telltale(worlds)
    assert not misdeclared(differ), "A new secret kind needs a move in `secret_moves`."

    monkeypatch.setitem(DECLARED, Boundary, Stored(Boundary, Secret()))
    monkeypatch.setitem(DECLARED, Handout, Stored(Handout, PUBLIC))
    assert misdeclared(differ) == {Boundary, Handout}


def wreckers_hide(w):
    if w.side:
        w.add("add_npc", name="Wrecker", count=2, scene=w.scene, hidden="on")


def a_wrecker_enters(w):
    w.add("add_npc", name="Wrecker", scene=w.scene)


def wreckers_fall(w):
    if w.side:
        w.do("harm", members=w.extras(), amount=99)


def the_disguised_speak_roll_and_fall(w):
    """Their true names, and so their true faces, differ between the worlds."""
    (member,) = w.npcs(lambda each: each.pk in w.masked)
    for text in ("Turn back.", "/roll d6"):
        assert w.do("say", text=text, speaker=member)
    assert w.do("harm", members=[member], amount=99)


SCRIPTS = {
    "a picture is prepared": (D12World, [backdrops.picture_is_prepared, *backdrops.OPEN]),
    "faces and flourishes on lines": (
        D12World,
        [
            moves.npc_enters_disguised,
            wreckers_hide,
            wreckers_fall,
            the_disguised_speak_roll_and_fall,
        ],
    ),
    "a hidden party is joined": (
        D20World,
        [moves.npc_enters, d20.fight_starts, d20.foe_joins_a_hidden_party, d20.turn_ends],
    ),
    "one of a hidden party is revealed": (
        D20World,
        [d20.fight_starts, *[d20.foe_lies_in_wait, moves.npc_is_revealed] * 4],
    ),
    "d20 group": (D20World, [wreckers_hide, *[d20.group_rolls] * 3]),
    "overruled for the hidden": (
        D12World,
        [wreckers_hide, wreckers_fall, d12.group_rolls],
    ),
    "d12 group": (D12World, [wreckers_hide, *[d12.group_rolls] * 3]),
    "rolls on tables": (D12World, [*tables.OPEN, *tables.SECRET]),
    "faces": (
        D12World,
        [
            moves.npc_enters_disguised,
            *(faces.true_portrait_is_uploaded, faces.true_face_changes, faces.alias_gets_a_face),
            moves.npc_talks,
        ],
    ),
    "d20 numbers": (D20World, [wreckers_hide, a_wrecker_enters]),
    "d12 numbers": (D12World, [wreckers_hide, a_wrecker_enters]),
    "an alias for one from the cast": (D20World, [d20.fight_starts, d20.foe_arrives_from_the_cast]),
    "d20 stays hidden": (D20World, [d20.encounter_is_prepared, moves.prepared_scene_starts]),
    "d12 stays hidden": (D12World, [d12.battle_is_prepared, moves.prepared_scene_starts]),
    "a Weakness's reminder": (
        D12World,
        [d12.battle_starts, d12.foes_arrive, d12.weakness_is_revealed],
    ),
    "an Attack's reminder": (D12World, [d12.battle_starts, d12.foes_arrive, d12.foe_attacks]),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_known_way_to_leak_looks_the_same_in_both(name):
    kind, script = SCRIPTS[name]
    assert_alike(kind, 0, in_order(*script))


def test_threads_look_the_same_in_both():
    def play(world):
        for move in (moves.npc_enters_disguised, *threads.OPEN, moves.npc_vanishes):
            world.step(move, *threads.SECRET * world.side)
        world.watchers[0].wander("threads/", most_alike=2)

    assert_alike(D12World, 0, play)


def test_maps_look_the_same_in_both():
    def play(world):
        for move in (moves.npc_enters_disguised, *maps.OPEN, moves.npc_vanishes):
            world.step(move, *maps.SECRET * world.side)
        world.watchers[0].wander("maps/", most_alike=1)
        world.watchers[2].fetch("/tv/")

    assert_alike(D12World, 0, play)


def test_relations_and_the_timeline_look_the_same_in_both():
    def play(world):
        for move in (moves.npc_enters_disguised, *relations.OPEN):
            world.step(move, *relations.SECRET * world.side)
        sheets = (f"cast/{each.pk}/" for each in (*world.state.leads, *world.npcs()))
        world.watchers[0].wander("timeline/", *sheets, most_alike=1)

    assert_alike(D12World, 0, play)


@pytest.mark.parametrize("kind", WORLDS.values())
def test_a_leak_would_be_noticed(kind, monkeypatch):
    play = in_order(moves.npc_enters_disguised)
    assert not difference(kind, 0, play)
    monkeypatch.setattr(Viewer, "name_of", lambda viewer, member: member.character.name)
    assert "can tell" in difference(kind, 0, play)


def test_digits_in_a_random_token_are_not_taken_for_an_id():
    assert Watcher(None).plain(f"a731234567{'b' * 22} 730000001") == "token id0"
