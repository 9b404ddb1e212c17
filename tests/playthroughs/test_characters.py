from tests.playthroughs.evening import Evening


def test_an_evening_without_stage_play(table):
    evening = Evening(table)
    evening.build_the_leads()
    evening.reach_for_a_rope()
    evening.take_a_twist()
    evening.haggle_and_trade()
    evening.temper_the_sword()
    table.director.do("damage", members=evening.ash, amount=2)
    table.director.do("damage", members=evening.bryn, amount=6)
    evening.face_fate()
    evening.mend()
    evening.rest()
    evening.find_respite()
