from collections import Counter

from django.contrib.auth import get_user_model

from rules.models.d12 import Npc, NpcAttack, Tactic, Weakness
from tests.simulation.battles import Skirmish


def test_200_battles_all_end_and_use_every_tactic_attack_and_weakness(db):
    user = get_user_model().objects.create_user("dee")
    unused = {
        row.name for model in (Tactic, Npc, NpcAttack, Weakness) for row in model.objects.all()
    }
    assert len(unused) > 50
    losers = Counter()
    for seed in range(200):
        skirmish = Skirmish(user, seed, unused)
        losers[skirmish.play()] += 1
        unused -= skirmish.used()
    assert unused == set()
    assert losers[None] == 0
    assert min(losers["players"], losers["npcs"]) > 5
