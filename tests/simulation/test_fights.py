from collections import Counter

from django.contrib.auth import get_user_model

from rules.models.d20 import Equipment, Skill
from tests.simulation.fights import Bout


def test_200_fights_all_end_and_use_everything_in_the_starter_pack(db):
    user = get_user_model().objects.create_user("dee")
    entries = [model.objects.filter(pack__is_starter=True) for model in (Skill, Equipment)]
    unused, wins = {entry.name for some in entries for entry in some}, Counter()
    for seed in range(200):
        bout = Bout(user, seed, unused)
        wins[bout.play()] += 1
        unused -= set(bout.used())
    assert unused == set()
    assert min(wins["Leads"], wins["NPCs"]) > 20
    assert wins["nobody"] < 5
