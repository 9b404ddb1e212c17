"""Whom a new effect acts on before its author chooses."""

import pytest

from rules.effect_editor.holders import HOLDERS
from rules.effect_editor.targets import usual_targets
from rules.resolvers.effects import To, load_row
from rules.resolvers.effects.verbs.d12 import D12Holder
from tests.rules.authoring import row


@pytest.mark.parametrize(
    ("holder", "written", "aim", "above_0", "below_0"),
    [
        ("tactic", "on_use deal_harm", "enemy", "targets", None),
        ("tactic", "on_use deal_harm", "all_enemies", "targets", None),
        ("tactic", "on_use heal", "enemy", None, "targets"),
        ("tactic", "on_use heal", "ally", "targets", None),
        ("tactic", "on_use attack_bonus", "enemy", None, "targets"),
        ("tactic", "on_use harm_taken", "all_allies", None, "targets"),
        ("tactic", "on_use harm_taken", "self", None, None),
        ("tactic", "on_use apply_condition", "enemy", "targets", "targets"),
        ("npc_attack", "on_use deal_harm", "one", "targets", None),
        ("npc_attack", "on_use presence", "each", None, "targets"),
        ("weapon", "i_exploit deal_harm", "", "zone_enemies", None),
        ("weakness", "exploited deal_harm", "", None, None),
        ("d12_condition", "turn_start deal_harm", "", None, None),
        ("action", "on_success deal_damage", "enemy", "targets", None),
        ("action", "on_mishap deal_damage", "enemy", None, None),
        ("action", "on_use dice", "anyone", "targets", "targets"),
        ("item", "i_hit deal_damage", "self", "targets", None),
        ("trait", "damaged deal_damage", "self", "attacker", None),
        ("cue", "ally_damaged heal", "self", "ally", None),
        ("baggage", "damaged take_sp", "", None, None),
    ],
)
def test_harm_goes_to_foes_and_help_to_friends(holder, written, aim, above_0, below_0):
    by_aim = usual_targets(HOLDERS[holder]).get(written, {"any": [None, None]})
    assert by_aim.get(aim, by_aim["any"]) == [above_0, below_0]


def test_a_stored_row_that_names_nobody_still_means_me():
    assert load_row(row("on_use", "deal_harm", amount=2), D12Holder.TACTIC).to is To.SELF
