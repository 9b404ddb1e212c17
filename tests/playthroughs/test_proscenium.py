from tests.playthroughs.evening import Evening


def test_a_whole_evening(table):
    evening = Evening(table)
    evening.build_the_leads()
    evening.reach_for_a_rope()
    evening.take_a_twist()
    evening.haggle_and_trade()
    evening.temper_the_sword()
    evening.spring_the_ambush()
    evening.parry_a_volley()
    evening.drop_bryn()
    evening.pass_the_turn()
    evening.run_to_mend()
    evening.shoot_with_one_eye()
    evening.take_back_a_blow()
    evening.rest()
    evening.find_respite()
    evening.look_back_a_week_later()
