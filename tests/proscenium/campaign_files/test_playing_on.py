"""A copy, in which every id differs, plays exactly as the original does."""

import json
import re
from html import unescape
from random import Random

import pytest
from django.db import transaction

from campaigns.d20.rolls.modifiers import RollFacts
from campaigns.demo import ensure_demos
from campaigns.engine.lines import from_facts
from campaigns.engine.runner.play import SYSTEM_DICE
from campaigns.models import Campaign, Card, Scene
from campaigns.models.event import ABOUT_UNDO
from characters.models import ActiveCondition, Tally
from characters.models.d20 import Item, Unlock
from rules.models import Pack
from rules.models.d20 import Skill
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.rulesets import RulesetKey
from rules.signals import announce_change
from tests.playthroughs import test_three_phases as evening
from tests.rules.authoring import row, stored
from tests.support.campaign_files import Seated, check_moves, spread_ids
from tests.support.d12_table import D12Table
from tests.support.fights import Fight, arm, teach
from tests.support.gear import carried, give
from tests.support.table import Person, words

BUTTON = re.compile(r'hx-post="/tables/\d+/do/(\w+)/" hx-vals="([^"]*)"')
FORM = re.compile(r'<form[^>]*hx-post="/tables/\d+/do/(\w+)/"(.*?)</form>', re.DOTALL)
HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


def taps(page):
    """Every command that one tap on this page sends."""
    found = [(name, json.loads(unescape(values))) for name, values in BUTTON.findall(page)]
    found += [(name, dict(HIDDEN.findall(form))) for name, form in FORM.findall(page)]
    # A campaign file leaves the record for undo behind.
    return [(name, values) for name, values in found if name not in (*ABOUT_UNDO, "say", "pause")]


def seen(page):
    """The account's menu, the undo button and the notice of notes left behind may differ."""
    apart = r'<header class="masthead.*?</header>|<button[^>]*/do/undo/.*?</button>'
    apart += r"|<form[^>]*/journal/bring/none/.*?</form>"
    return words(re.sub(apart, "", page, flags=re.DOTALL))


def outcome_of(person, name, values, monkeypatch):
    """What the tap tells the table. It is then rolled back."""
    monkeypatch.setattr(SYSTEM_DICE, "randint", Random(1).randint)
    campaign = person.table.campaign
    with transaction.atomic():
        response = person.post(name, **values)
        events = campaign.events.filter(sequence__gt=campaign.sequence).order_by("sequence")
        lines = [line for e in events for line in from_facts(e.secret_facts or e.facts)]
        cards = [card.kind for card in person.table.cards()]
        transaction.set_rollback(True)
    told = [(line.summary, line.details, line.asides, line.privacy_label) for line in lines]
    return response.status_code, response.text, told, cards


def check_twins(table, monkeypatch):
    """Returns the copy, and the commands that were tapped to some effect."""
    copy, original, tapped = check_moves(table), Seated(table.id), set()
    for one, other in zip(original.people, copy.people, strict=True):
        pages = one.html(), other.html()
        assert seen(pages[0]) == seen(pages[1])
        for tap, twin in zip(*map(taps, pages), strict=True):
            result = outcome_of(one, *tap, monkeypatch)
            assert outcome_of(other, *twin, monkeypatch) == result, tap
            if result[0] == 204:
                tapped.add(tap[0])
    return copy, tapped


@pytest.mark.parametrize("ruleset", RulesetKey.values)
def test_each_demo_comes_back_the_same_and_plays_on(db, monkeypatch, ruleset):
    spread_ids()
    ensure_demos()
    campaigns = list(Campaign.objects.filter(ruleset=ruleset))
    assert campaigns
    for campaign in campaigns:
        original = Seated(campaign.pk)
        copy, tapped = check_twins(original, monkeypatch)
        assert tapped
        for one, other in zip(Seated(campaign.pk).people, copy.people, strict=True):
            assert seen(one.html("history/")) == seen(other.html("history/"))


def test_a_volley_waiting_on_a_cue_goes_on(table, ash, bryn, monkeypatch):
    arm(ash, "Sword", "Shield")
    teach(ash, "Parry", "Riposte")
    fight = Fight(table, ash, bryn)
    goblins = [fight.goblin(n) for n in (1, 2, 3)]
    table.director.do("attack", members=goblins, target=ash, close_in="on", dice="14 6 12")
    copy, tapped = check_twins(table, monkeypatch)
    assert "cue" in tapped
    (cue,) = (card for card in copy.cards() if card.kind == "cue")
    copy.ana.do("cue", card=cue, offer=0)
    assert (copy.sheet(copy.member("Ash")).hp.used, copy.cards()) == (2, [])
    copy.director.do("undo")
    assert [card.kind for card in copy.cards()] == ["attack", "cue"]
    assert (fight.damage(ash), len(table.cards())) == (0, 2)


def test_again_and_an_attack_that_waits_for_its_dice(table, ash, bryn, monkeypatch):
    fight = Fight(table, ash, bryn)
    fight.end_turn()
    arm(ash, "Knife")
    table.ana.do("attack", members=ash, target=fight.goblin(1), close_in="on", dice="1")
    fight.end_turn(), fight.end_turn()
    use = {"member": bryn, "skill": teach(bryn, "Flash Pot"), "targets": fight.goblin(2)}
    table.ben.do("use_skill", **use, aim_first="on")
    copy, tapped = check_twins(table, monkeypatch)
    assert {"attack", "roll_attack"} <= tapped
    assert "Again Knife · Goblin 1" in copy.ana.reads()


def test_rolls_trades_and_tweaks_on_cards_go_on(table, ash, bryn, monkeypatch):
    director = table.director
    director.do("start_scene", title="Market", cast=[ash, bryn])
    director.do("award_scales", members=[ash, bryn], scales=1)
    sword, bow = give(table, ash, "Sword"), give(table, bryn, "Bow")
    table.ana.do("offer_trade", member=ash, other=bryn, gives=sword, takes_scales=1)
    smith = table.npc("Smith", scene=Scene.objects.get())
    table.ben.do("propose_tweak", member=bryn, item=bow, crafter=smith, tweak="Silent")
    director.do("write_tweak", card=table.cards()[-1], version=1, temper="Brittle")
    director.do("contest", first=ash, second=bryn, talent="charm")
    director.do("call_fate", members=ash)
    copy, tapped = check_twins(table, monkeypatch)
    assert {"agree_trade", "agree_tweak", "roll_contest", "withdraw"} <= tapped
    copy.ben.do("agree_trade", card=copy.cards()[0])
    assert sorted(carried(copy, copy.member("Bryn"))) == ["Bow", "Sword"]
    assert Item.objects.get(pk=sword.pk).character_id == ash.character_id


def test_ticked_boxes_use_limits_and_lasting_effects_keep_their_meaning(table, ash, monkeypatch):
    pack = Pack.objects.create(name="Homebrew", owner=table.director.user)
    rows = {
        D20Holder.TRAIT: row("always", "dice", amount=1, if_applies="in the rain"),
        D20Holder.ACTION: row("on_use", "dice", amount=1, lasts="scene"),
    }
    for kind, effect in rows.items():
        limit = {"limit": 1, "limit_per": "scene"} if kind is D20Holder.ACTION else {}
        skill = Skill(pack=pack, name=f"A {kind}", kind=kind.value, effects=stored(effect), **limit)
        skill.save()
        Unlock.objects.create(character=ash.character, skill=skill)
    announce_change(pack)
    table.director.do("choose_packs", packs=[pack, *table.campaign.packs])
    table.director.do("start_scene", title="Rain", cast=[ash])
    table.ana.do("use_skill", member=ash, skill=skill)
    table.director.do("call_roll", members=ash, talent="focus", challenge="adept")
    (box,) = RollFacts.on(table.card()).rollers[ash.pk].ticks
    table.ana.do("tick", card=table.card(), member=ash, box=box.key, applies="on")
    copy, tapped = check_twins(table, monkeypatch)
    assert {"roll", "tick"} <= tapped

    twin, new = copy.member("Ash"), Skill.objects.exclude(pack=pack).get(name=skill.name)
    assert Tally.objects.get(character=twin.character).key == new.key != skill.key
    assert "has had its 1 use" in copy.ana.refused("use_skill", member=twin, skill=new)
    copy.director.do("use_skill", member=twin, skill=new, overrule="on")
    assert ActiveCondition.objects.filter(character=twin.character).count() == 1
    copy.ana.do("roll", card=Card.objects.get(campaign_id=copy.id), dice="1 2 3")


def test_a_battle_goes_on_from_each_card_that_it_waits_on(db, monkeypatch):
    spread_ids()
    do, tapped = Person.do, set()

    def do_and_move(person, command, /, **data):
        event = do(person, command, **data)
        kinds = {card.kind for card in person.table.cards()}
        if kinds & {"exploit", "wind_up"}:
            with transaction.atomic():
                tapped.update(check_twins(person.table, monkeypatch)[1])
                transaction.set_rollback(True)
        return event

    monkeypatch.setattr(Person, "do", do_and_move)
    table = D12Table()
    for step in (
        evening.calm,
        evening.tension,
        evening.start,
        evening.first_round,
        evening.second_round,
    ):
        step(table)
    assert {"confirm_exploit", "land_attack", "judge_guess"} <= tapped
