"""What carrying out an effect shares with the other game, as a Battle sees it."""

from dataclasses import replace

import pytest

from characters.models.d12 import D12Stats
from rules.models import Pack
from rules.resolvers.effects import load
from rules.resolvers.effects.verbs.d12 import D12Holder
from rules.signals import announce_change
from rules.typed_json import to_json
from tests.rules.authoring import row, stored
from tests.support.battles import close_in, end_turn


@pytest.mark.parametrize(
    ("copied_from", "gained"),
    [("the second", ["Second"]), ("the bare", []), ("a deleted Pack", ["First"])],
)
def test_an_npcs_condition_is_its_own_packs_while_that_is_at_the_table(t, copied_from, gained):
    """Packs that two owners imported share UUIDs. The sentence on a card reads them likewise."""
    first, second, bare = (
        Pack.objects.create(name=name, ruleset="d12", owner=t.gm.user) for name in "ABC"
    )
    uuid = first.d12_conditions.create(name="First").uuid
    second.d12_conditions.create(name="Second", uuid=uuid)
    t.gm.do("choose_packs", packs=[first, second, bare, *t.campaign.packs])
    pack = {"the second": second.pk, "the bare": bare.pk, "a deleted Pack": bare.pk + 1}[
        copied_from
    ]
    rows = stored(row("exploited", "apply_condition", condition=str(uuid), lasts="battle"))
    profile = t.sheet(t.ogre).profile
    knee = replace(profile.weaknesses[0], penalty=0, rows=load(rows, D12Holder.WEAKNESS))
    copied = replace(profile, weaknesses=(knee,), pack=pack)
    D12Stats.objects.filter(character=t.ogre.character).update(profile=to_json(copied))

    t.gm.do("exploit_weakness", member=t.ogre, weakness=knee.name)

    assert [each.name for each in t.sheet(t.ogre).conditions] == gained


def test_what_a_hidden_npc_does_to_a_character_names_neither_it_nor_its_trick(t):
    close_in(t)
    t.gm.do("muster", zone=t.tower, name="Lurker", hidden="on")
    effects = stored(
        row("turn_start", "deal_harm", amount=1, to="zone_enemies"),
        row("turn_start", "presence", amount=-1, to="zone_enemies", lasts="next_turn"),
    )
    aura = t.content.pack.d12_conditions.create(name="Miasma", effects=effects)
    announce_change(t.content.pack)
    t.gm.do("apply_condition", members=t.member("Lurker"), condition=aura, lasts="battle")

    end_turn(t)

    assert (t.sheet(t.ines).harm, len(t.sheet(t.ines).conditions)) == (1, 1)
    read = t.ana.receives()
    assert [secret for secret in ("Lurker", "Miasma") if secret in read] == []
