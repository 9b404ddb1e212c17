import re
from html import unescape

from tests.support.battles import board, chance, close_in, end_turn
from tests.support.table import told

SECRETS = ("Bad Knee", "favours one leg", "Sweep", "drops one shoulder", "Club", "heaves")


def leaked(t, person):
    """Pages, the stream, every dialog that their Character can open, and search."""
    own, sent = t.oru.pk, [person.receives(), person.html("screen/"), person.html("compendium/")]
    sent += [person.html("menu/fighter/", member=member.pk) for member in board(t).members]
    for name in ("battle_task", "attack", "use_tactic", "guess_attack", "roll_chance"):
        fields = {"against": t.ogre.pk, "tactic": t.content.foil.pk}
        fields["card"] = t.card().pk if t.cards() else 0
        sent.append(person.get(f"do/{name}/", member=own, **fields).content.decode())
    text = "\n".join(sent)
    found = {word for word in SECRETS if 'id="event-' in person.html("history/", q=word)}
    return found | {word for word in SECRETS if word in text}


def wind_up(t, **fields):
    close_in(t)
    t.ben.do("roll_chance", member=t.oru, dice="3 3")
    end_turn(t)
    t.gm.do("npc_attack", **{"members": t.ogre, "attack": "Sweep", **fields})
    return t.card()


def guess(t):
    t.ben.do("guess_attack", card=t.card(), member=t.oru, tactic=t.content.foil, guess="A kick")


def test_players_receive_only_what_has_been_revealed(t):
    t.gm.do("edit_character", member=t.ogre, opened="on")
    assert leaked(t, t.ben) == set()
    guessed = t.ben.refused("battle_task", 409, member=t.oru, aim=f"{t.ogre.pk}:Bad Knee")
    assert guessed == t.ben.refused("battle_task", 409, member=t.oru, aim=f"{t.ogre.pk}:Nothing")

    t.gm.do("reveal_weakness", member=t.ogre, weakness="Bad Knee")
    t.gm.do("exploit_weakness", member=t.ogre, weakness="Bad Knee")
    wind_up(t)
    guess(t)
    assert leaked(t, t.ben) == {"Bad Knee", "favours one leg", "drops one shoulder"}

    t.gm.do("judge_guess", card=t.card(), member=t.oru)
    t.gm.do("begin_calm", scene=t.scene)
    sheet = t.ben.reads(f"cast/{t.ogre.pk}/")
    assert [word in sheet for word in ("Sweep", "Provokes", "Club")] == [True, False, False]


def test_a_hidden_npc_leaves_no_trace_until_it_attacks(t):
    t.gm.do("muster", zone=t.yard, name="Lurker", presence=4, hidden="on")
    lurker = t.member("Lurker")
    t.ana.do("attack", member=t.ines)
    t.ben.do("attack", member=t.oru)
    t.gm.do("move", members=lurker, zone=t.bridge)
    t.gm.do("place", members=lurker, zone=t.yard)
    assert t.sheet(lurker).harm == 0
    assert "Lurker" not in t.ana.receives()
    assert "will show it" in t.gm.refused("npc_attack", members=lurker, attack="Attack")
    t.gm.do("npc_attack", members=lurker, attack="Attack", overrule="on")
    assert "Lurker appears in Yard" in t.ana.reads()
    assert t.sheet(t.ines).harm == 2


def test_a_weakness_needs_a_success_and_the_gms_word_and_works_once(t):
    knee = f"{t.ogre.pk}:Bad Knee"
    t.gm.do("reveal_weakness", member=t.ogre, weakness="Bad Knee")
    t.ana.do("battle_task", member=t.ines, aim=knee, dice="8")
    assert t.cards() == []
    t.ben.do("battle_task", member=t.oru, aim=knee, dice="9")
    t.gm.do("confirm_exploit", card=t.card(), denied="on")
    assert t.sheet(t.ogre).presence.value == 9
    t.gm.do("battle_task", member=t.oru, aim=knee, dice="9", overrule="on")
    assert t.sheet(t.ogre).presence.reasons == ("Set by the GM: 9.", "Bad Knee: −2.")
    assert "already" in t.gm.refused("exploit_weakness", member=t.ogre, weakness="Bad Knee")


def test_the_provoked_attack_waits_for_someone_in_reach(t):
    t.gm.do("exploit_weakness", member=t.ogre, weakness="Bad Knee")
    for _ in range(3):
        end_turn(t)
    close_in(t)
    reason = t.gm.refused("npc_attack", members=t.ogre, attack="Club", target=t.ines)
    assert reason == "Ogre has been provoked into Sweep."
    battle = board(t).battle
    assert "yet to answer" in t.gm.refused("end_turn", battle=battle, turn=battle.turn)
    t.gm.do("npc_attack", members=t.ogre, attack="Sweep")
    assert board(t).fighter(t.ogre).provoked == []


def test_a_wrong_guess_is_paid_for_and_one_undo_takes_it_all_back(t):
    card = wind_up(t)
    t.ana.refused("guess_attack", 409, card=card, member=t.ines, tactic=t.content.lunge)
    t.gm.refused("npc_attack", 409, members=t.ogre, attack="Sweep")
    guess(t)
    t.ben.refused("guess_attack", 409, card=card, member=t.oru, tactic=t.content.foil)
    assert "to be judged" in t.gm.refused("land_attack", card=card)
    t.gm.do("judge_guess", card=card, member=t.oru)
    assert (chance(t, t.oru), t.sheet(t.oru).harm, t.cards()) == (1, 4, [])
    t.gm.do("undo")
    assert (chance(t, t.oru), t.sheet(t.oru).harm, t.cards()) == (6, 0, [])
    assert "Sweep" not in t.ben.receives()


def test_an_attack_lands_when_it_is_let_come_or_the_gm_says(t):
    t.ben.do("guess_attack", card=wind_up(t), member=t.oru)
    assert (chance(t, t.oru), t.sheet(t.oru).harm) == (6, 4)
    t.gm.do("npc_attack", members=t.ogre, attack="Club", target=t.oru, overrule="on")
    t.gm.do("land_attack", card=t.card())
    assert (t.sheet(t.oru).harm, t.cards()) == (7, [])


def test_a_guess_stops_one_of_a_group_and_uses_the_rounds_tactic(t):
    t.gm.do("place", zone=t.tower, members=t.hounds)
    wind_up(t, members=t.hounds, attack="Attack")
    guess(t)
    t.gm.do("judge_guess", card=t.card(), member=t.oru, right="on")
    assert [t.sheet(each).harm for each in (t.ines, t.oru)] == [2, 1]
    t.gm.do("set_chance", member=t.oru, chance=12)
    t.gm.do("npc_attack", members=t.ogre, attack="Sweep")
    assert t.cards() == []


def test_a_wind_up_goes_with_its_attacker_or_its_battle(t):
    wind_up(t)
    t.gm.do("leave_map", member=t.ogre)
    assert t.cards() == []
    t.gm.do("undo")
    t.gm.do("begin_tension", scene=t.scene, consequences="It gets up")
    assert (t.cards(), t.sheet(t.oru).harm) == ([], 0)


def test_the_gm_writes_attacks_and_weaknesses_at_the_table(t):
    hound = t.hounds[0]
    event = t.gm.do("write_attack", member=hound, name="Bite", harm=2, reach="linked")
    assert (event.facts, told(event)[0].summary) == (None, "Hound 1 has Bite")
    assert "already has" in t.gm.refused("write_attack", member=hound, name="bite")
    t.gm.do("write_weakness", member=hound, name="Greed", penalty=1, provokes="Bite")
    t.gm.do("exploit_weakness", member=hound, weakness="Greed")
    t.gm.do("write_attack", member=hound, was="Bite", name="Maul", harm=5, reach="linked")
    assert t.sheet(hound).profile.weaknesses[0].provokes == "Maul"
    assert (board(t).fighter(hound).provoked, t.sheet(hound).presence.value) == (["Maul"], 2)
    assert t.sheet(t.hounds[1]).profile.attacks == ()
    end_turn(t)
    t.gm.do("npc_attack", members=hound, attack="Maul", target=t.ines)
    assert t.sheet(t.ines).harm == 5
    t.gm.do("write_attack", member=hound, was="Maul", name="Maul", remove="on")
    assert t.sheet(hound).profile.weaknesses[0].provokes == ""


def test_every_button_that_the_gm_is_offered_opens(t):
    wind_up(t)
    pages = [t.gm.html(), *(t.gm.html("menu/fighter/", member=m.pk) for m in (t.oru, t.ogre))]
    pages.append(t.gm.html("do/edit_zone/", zone=t.yard.pk))
    addresses = set(re.findall(r'hx-get="([^"]*/do/[^"]*)"', "".join(pages)))
    assert len(addresses) > 25
    for address in addresses:
        assert t.gm.client.get(unescape(address)).status_code == 200, address


def test_chance_cannot_be_kept_by_skipping_the_next_roll(t):
    t.ben.do("guess_attack", card=wind_up(t), member=t.oru)
    assert chance(t, t.oru) == 6
    end_turn(t)
    end_turn(t)
    t.gm.do("npc_attack", members=t.ogre, attack="Sweep")
    assert (chance(t, t.oru), t.cards()) == (0, [])


def test_chance_outlasts_the_round_when_the_npcs_act_first(t):
    close_in(t)
    t.ben.do("roll_chance", member=t.oru, dice="3 3")
    t.gm.do("set_order", battle=board(t).battle, first="npcs")
    end_turn(t)
    end_turn(t)
    t.gm.do("npc_attack", members=t.ogre, attack="Sweep")
    guess(t)
    assert (board(t).battle.round, chance(t, t.oru)) == (2, 1)


def test_a_second_claim_on_a_weakness_goes_once_it_is_exploited(t):
    t.gm.do("reveal_weakness", member=t.ogre, weakness="Bad Knee")
    for player, member in ((t.ana, t.ines), (t.ben, t.oru)):
        player.do("battle_task", member=member, aim=f"{t.ogre.pk}:Bad Knee", dice="9")
    first, _ = t.cards()
    t.gm.do("confirm_exploit", card=first)
    assert (t.cards(), board(t).fighter(t.ogre).provoked) == ([], ["Sweep"])
