import re

from campaigns.models import Campaign


def test_a_table_with_no_house_rules_says_so(table):
    page = table.ana.reads("rules/")
    assert "This table has none" in page
    assert "57.8%" in page


def test_house_rules_are_listed_and_stand_beside_their_terms(table):
    Campaign.objects.update(
        drops_raise_minimum=True, new_baggage_counts=False, starting_xp=20, unarmed_damage=2
    )
    page = table.ana.reads("rules/")
    assert "This table has none" not in page
    for rule in (
        "starts with 20 XP",
        "attack deals 2 Damage",
        "5 → 11 → 16 → 20",
        "does not count in that Drop's roll",
    ):
        assert page.count(rule) == 2


def test_a_roll_card_and_its_result_link_their_terms(table, ash):
    def linked():
        return re.findall(rf'href="/tables/{table.id}/rules/#([\w-]+)">(.+?)<', table.ana.html())

    table.director.do("call_roll", members=ash, talent="charm", challenge="adept", twist="on")
    assert {("prowess", "Novice"), ("twist", "What is a Twist?")} <= set(linked())
    table.ana.do("roll", card=table.card(), dice="11")
    assert {("snag", "Snag"), ("complication", "Complication")} <= set(linked())
