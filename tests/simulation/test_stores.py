"""One copy of the rules runs on the database and in memory."""

from dataclasses import replace

import pytest
from django.contrib.auth import get_user_model
from django.db import connection

from campaigns.engine.runner.store import Memory
from tests.simulation.battles import Skirmish
from tests.simulation.fights import Bout


def story_of(sitting):
    """With each cast member's place in the cast, in place of their id."""
    place = {member.pk: at for at, member in enumerate(sitting.state.members)}
    return [
        replace(
            line,
            about=tuple(place[pk] for pk in line.about),
            throws=tuple(replace(each, member=place.get(each.member)) for each in line.throws),
        )
        for line in sitting.story
    ]


def only_reading(execute, sql, *rest):
    assert sql.startswith("SELECT"), sql
    return execute(sql, *rest)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("fight", [Bout, Skirmish])
def test_a_fight_tells_the_same_story_on_both_stores(db, fight, seed):
    user = get_user_model().objects.create_user("dee")
    rehearsed = fight(user, seed, set(), store=Memory())
    with connection.execute_wrapper(only_reading):
        rehearsed.play()
    played = fight(user, seed, set(), rereads=True)
    played.play()
    assert any(line.throws for line in played.story)
    assert story_of(rehearsed) == story_of(played)
