"""Every command of both rulesets, with each field left out or blank in turn, is answered.

Each table below is set up in stages, and a command is tried at the first one where it would go
through. One that never would fails the test: give it what it needs there.
"""

import pytest

from campaigns.d20.rolls.modifiers import RollFacts
from campaigns.engine.cards.reminders import remind
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.state import TableState
from campaigns.models import Boundary, PreparedScene, Revelation
from characters.models.d20 import Baggage, Item, Prop
from rules.models.d20 import Equipment, Skill, TweakIdea
from tests.support import battles
from tests.support.content import starter
from tests.support.d12_table import D12Table
from tests.support.dialogs import filled_in, rolled_back
from tests.support.fights import Fight, arm, burden, teach
from tests.support.in_play import place
from tests.support.journal import hand_out, roll_buttons, write
from tests.support.maps import attach, chart, key, pin
from tests.support.relations import relate
from tests.support.sheets import portray
from tests.support.table import Table
from tests.support.threads import keep

FROM_THE_DIALOG = {"HX-Request": "true"}


def state(table):
    return TableState(table.campaign)


def newest(table, kind):
    return [card for card in table.cards() if card.kind == kind][-1]


def any_table(table, lead):
    director = table.director
    portray(table.ana, lead)
    director.do("add_npc", name="Duke", alias="A beggar")
    Boundary.objects.create(campaign_id=table.id, kind="veil", text="Spiders")
    remind(Play(state(table), director.seat), lead, "A curse", "It itches.")
    director.do("add_clock", title="The tide", segments=4)
    hand_out(table, "A letter", picture="")
    hand_out(table, "A map", picture="", now="on")
    director.do("prepare_scene", title="The Mill")
    director.do("add_passage", scene=state(table).scenes[0], text="Dusk falls.")
    director.do("add_clues", scene=state(table).scenes[0], text="Oil\nSalt")
    roll = {"talent": "charm", "challenge": "adept", "target": 6}
    director.do("prepare_roll", scene=state(table).scenes[0], **roll)
    yield {"roll_dice.formula": ["2d6"], "set_place_backdrop.page": [place(table, "Wick").pk]}
    yield from _tables(table)
    yield from _maps(table)
    yield from _relations_and_dates(table, lead)
    yield from _secret_blocks(table)
    hidden = director.do("add_npc", name="Stranger", hidden="on").sequence
    said = director.do("say", text="Welcome").sequence
    yield {f"{name}.sequence": [said] for name in ("edit_line", "unsay", "strike_line")}
    yield from _threads(table, said)
    director.do("pause")
    yield {"star.sequence": [said], "take_back.sequence": [hidden]}
    director.do("resume")
    director.do("prepare_scene", title="A mistake")
    yield {"move_prepared_scene.prepared": [state(table).rows(PreparedScene)[0].pk]}
    undone = director.do("undo").sequence
    yield {"redo.sequence": [undone]}
    director.do("close_session")
    yield {}


def _threads(table, said):
    director, stranger = table.director, table.member("Stranger")
    settled = keep(director, "A debt", sequence=said, secret="on")
    director.do("settle_thread", thread=settled)
    keep(director, "A promise", owed=stranger)
    director.do("edit_character", member=stranger, hidden="")
    yield {f"{verb}_thread.sequence": [said] for verb in ("add_to", "take_off")} | {
        f"{verb}_thread.thread": [settled.pk] for verb in ("reopen", "share", "take_off")
    }
    director.do("edit_character", member=stranger, hidden="on")


def _secret_blocks(table):
    page = write(table.director, "Gull", "> [!secret]\n> No bell.", "shared")
    to_all, to_one, *_ = roll_buttons(table.director.html(f"journal/{page.pk}/"), "reveal_secret")
    table.director.do("reveal_secret", **to_one)
    known = {f"reveal_secret.{name}": [value] for name, value in to_all.items()}
    yield known | {"hide_secret.revelation": [Revelation.objects.get().pk]}


def _relations_and_dates(table, lead):
    weir = write(table.director, "The Weir", audience="shared")
    relate(table.director, weir, "drowns", lead.shown_name)
    relate(table.ana, weir, "frightens", lead.shown_name)
    table.director.do("add_date", words="Thaw")
    known = {f"{name}.page": [f"note:{weir.pk}"] for name in ("add_relation", "date_page")}
    yield known | {"add_relation.other": [lead.shown_name]}


def _maps(table):
    vale = chart(table)
    pins = [pin(table, vale, "Ford", now=now).pk for now in ("", "on")]
    page = write(table.director, "Moor", f"![[{attach(table, 'moor.png').name}]]", "directors")
    picture = page.mentions.get().attachment_id
    yield {"pin": pins, "add_map.page": [key(page)], "add_map.attachment": [picture]}
    table.director.do("show_map", map=vale)
    yield {}


def _tables(table):
    scene, text = state(table).scenes[0], "1. Wolves\n2. Plague"
    table.director.do("add_desk_table", scene=scene, text=text)
    table.director.do("say", text=text)
    known = {
        f"roll_table.{name}": [value] for name, value in roll_buttons(table.ana.html())[-1].items()
    }
    yield known | {"add_desk_table.scene": [scene.pk], "add_desk_table.text": [text]}


def proscenium():
    table = Table()
    yield table
    ash, bryn = table.lead("Ash", table.ana, muscle="master"), table.lead("Bryn", table.ben)
    yield from _building(table)
    table.director.do("start_scene", title="The Market", cast=[ash, bryn])
    yield from _gear(table, ash, bryn)
    yield from _rolls(table, ash, bryn)
    yield from any_table(table, ash)
    yield from _prep(table)
    yield from _stage_play(table, ash, bryn)


def _building(table):
    table.director.do("begin_lead", seat=table.ana.seat)
    member = state(table).members[-1]
    table.ana.do("unlock", member=member, skill=starter(Skill, "Parry"))
    table.ana.do("plan_skill", member=member, skill=starter(Skill, "Riposte"))
    table.ana.do("pack_item", member=member, equipment=starter(Equipment, "Knife"))
    parry, riposte = (starter(Skill, name).pk for name in ("Parry", "Riposte"))
    yield {"drop_skill.skill": [parry], "unplan_skill.skill": [riposte]}
    table.ana.do("discard_lead", member=member)


def _gear(table, ash, bryn):
    director, smith = table.director, table.npc("Smith", scene=state(table).scenes[0])
    sword = arm(ash, "Sword")
    arm(ash, "Bandages", uses_spent=1)
    arm(ash, "Knife", broken=True)
    director.do("hand_out", member=ash, name="Cudgel", damage=2)
    director.do("hand_out", member=smith, name="Nail")
    director.do("leave_loot", name="Lantern")
    director.do("award_scales", members=[ash, bryn], scales=2)
    director.do("add_baggage", member=ash)
    Baggage.objects.create(character=ash.character, name="A limp", agreed=False)
    director.do("apply_condition", members=smith, **_first_condition(table))
    Prop.objects.create(character=ash.character, name="Chalk", state="lost")
    table.ben.do("reach_for_prop", member=bryn, name="Rope", origin="The wagon")
    table.ben.do("offer_trade", member=bryn, other=ash, gives_scales=1, takes_scales=2)
    idea = starter(TweakIdea, "Silent but Brittle")
    table.ana.do("propose_tweak", member=ash, item=sword, crafter=smith, idea=idea)
    mend = teach(ash, "Mend")
    yield {"use_skill.skill": [mend.pk], "item": [item.pk for item in state(table).rows(Item)]}
    director.do("agree_tweak", card=newest(table, "tweak"), version=1)
    director.do("start_scene", title="The Inn", cast=[ash, bryn])
    director.do("open_respite", members=bryn)
    yield {}
    table.ana.do("join_respite", member=ash)
    yield {}
    director.do("close_respite")


def _first_condition(table):
    form = table.director.get("do/apply_condition/").context["form"]
    return {name: form.fields[name].choices[-1][0] for name in ("condition", "lasts")}


def _rolls(table, ash, bryn):
    director = table.director
    arm(ash, "Dog-Petting Glove")
    director.do("call_roll", members=ash, talent="charm", challenge="master")
    table.ana.do("roll", card=newest(table, "talent"), dice="1")
    director.do("call_roll", members=ash, talent="charm", challenge="adept")
    (box,) = RollFacts.on(newest(table, "talent")).rollers[ash.pk].ticks
    director.do("contest", first=ash, second=bryn, talent="charm")
    director.do("call_fate", members=ash)
    secret = director.do("fate", secret="on").sequence
    yield {"tick.box": [box.key], "reveal.sequence": [secret]}


def _prep(table):
    prepared = PreparedScene.objects.get()
    table.director.do("prepare_loot", prepared=prepared, name="Flour")
    table.director.do("prepare_encounter", name="Ambush")
    yield {}


def _stage_play(table, ash, bryn):
    director = table.director
    teach(ash, "Parry")
    fight = Fight(table, ash, bryn)
    yield {"end_turn.turn": [fight.board.fight.turn]}
    director.do("attack", members=fight.goblin(1), target=ash, close_in="on", dice="14")
    yield {}
    table.ana.do("cue", card=newest(table, "cue"))
    fight.end_turn()
    yield {}
    director.do("edit_character", member=fight.goblin(1), base_defense="master")
    table.ana.do("attack", members=ash, target=fight.goblin(1), aim_first="on")
    yield {}
    burden(ash, "Trust Issues")
    for _ in range(2):
        director.do("damage", members=ash, amount=99)
    table.ana.do("face_fate", card=newest(table, "drop"), dice="1")
    yield {}


def three_phases():
    table = D12Table()
    yield table
    gm, ines, oru = table.gm, table.ines, table.oru
    table.director.do("begin_lead", seat=table.ana.seat)
    table.ana.do("take_weapon", member=state(table).members[-1], weapon=table.content.spear)
    gm.do("give_edge", members=oru, edge="advantage")
    gm.do("harm", members=oru, amount=2)
    table.ben.do("call_task", members=oru)
    table.ben.do("try_task", card=table.card(), help=table.content.climber.key)
    table.ana.do("call_task", members=ines)
    gm.do("prepare_battle", name="Ambush", zones="Road, Ditch")
    yield {"give_up.piece": [table.content.spear.key]}
    yield from any_table(table, ines)
    gm.do("begin_tension", scene=table.scene, consequences="The alarm is raised")
    table.ana.do("call_task", members=ines, target=6, secret="")
    table.ana.do("try_task", card=newest(table, "task"), dice="3")
    gm.do("call_task", members=ines, target=6, secret="on")
    secret = gm.do("try_task", card=newest(table, "task"), dice="3").sequence
    yield {"reveal.sequence": [secret]}
    yield from _battle(battles.start(table))


def _battle(table):
    gm, ines, oru, ogre = table.gm, table.ines, table.oru, table.ogre
    battles.close_in(table)
    table.ben.do("roll_chance", member=oru, dice="6 6 6")
    weakness = {f"{verb}_weakness.weakness": ["Bad Knee"] for verb in ("reveal", "exploit")}
    yield weakness | {"npc_attack.attack": ["Club"]}
    table.ana.do("roll_chance", member=ines, dice="6 6")
    yield {}
    gm.do("reveal_weakness", member=ogre, weakness="Bad Knee")
    table.ana.do("battle_task", member=ines, aim=f"{ogre.pk}:Bad Knee", dice="12")
    yield {}
    gm.do("confirm_exploit", card=newest(table, "exploit"), denied="on")
    battles.end_turn(table, overrule="on")
    gm.do("npc_attack", members=ogre, attack="Club", target=ines)
    yield {}
    table.ben.do(
        "guess_attack", card=newest(table, "wind_up"), member=oru, tactic=table.content.foil
    )
    yield {}


def faults(person, name, values):
    url = f"/tables/{person.table.id}/do/{name}/"
    for field, value in values.items():
        ways = {"no": {key: values[key] for key in values if key != field}}
        if value != "":
            ways["a blank"] = values | {field: ""}
        for how, sent in ways.items():
            for method, more in (("get", {}), ("post", {"dialog": "?", "overrule": "on"})):
                with rolled_back():
                    send = getattr(person.client, method)
                    answer = send(url, sent | more, headers=FROM_THE_DIALOG)
                if answer.status_code >= 500:
                    yield f"{method} {name} with {how} {field}: {answer.exc_info[1]!r}"


@pytest.mark.parametrize("who", ["director", "ana"])
@pytest.mark.parametrize("stages", [proscenium, three_phases])
def test_no_missing_field_is_a_server_error(db, stages, who):
    table = next(stages := stages())
    person, found = getattr(table, who), []
    person.client.raise_request_exception = False
    commands = COMMANDS.at(table.campaign)
    untried = {n for n in commands if person.seat.is_director or not commands[n].director_only}
    for known in stages:
        for name in sorted(untried):
            if (values := filled_in(commands[name], person.seat, known)) is not None:
                found += faults(person, name, values)
                untried.remove(name)
    assert not found, "\n".join(found)
    if who == "director":
        assert not untried, f"No stage lets these through: {sorted(untried)}"
    else:
        assert not untried & {"attack", "say", "roll", "try_task"}


@pytest.mark.parametrize("missing", ["attack", "card"])
def test_a_dialog_that_cannot_be_drawn_again_gives_a_notice(db, missing):
    table = battles.start(D12Table())
    command, fields = {
        "attack": ("npc_attack", {"members": table.ogre}),
        "card": ("guess_attack", {"member": table.oru}),
    }[missing]
    answer = table.gm.post(command, FROM_THE_DIALOG, dialog="?", **fields)
    assert (answer.status_code, answer["HX-Retarget"]) == (422, "#notices")
    assert missing.title() in answer.content.decode()
