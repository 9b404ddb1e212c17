"""A Director is warned exactly when a word of a secret name would reach the Players."""

from contextlib import contextmanager

import pytest
from django import forms
from django.db import transaction

from campaigns.engine.runner.fields import DiceField
from campaigns.engine.runner.registry import COMMANDS
from campaigns.models import (
    Boundary,
    CastMember,
    Clock,
    DeskItem,
    GameSession,
    Handout,
    Map,
    Pin,
    PreparedScene,
    Relation,
    Scene,
    Thread,
    WorldDate,
)
from campaigns.models.d12 import Battle, Consequence
from campaigns.models.d20 import Complication, Fight, Party
from campaigns.world.journal.picking import SubjectField
from characters.models.d20 import Baggage, Item
from rules.art.picker import EmblemField
from tests.support import battles
from tests.support.d12_table import D12Table
from tests.support.journal import send, write
from tests.support.sheets import upload

SLIP = "ORSINO’s doing"
# For the boxes that take more than words.
SLIPS = {
    ("roll_dice", "formula"): f"d6 {SLIP}",
    ("add_desk_table", "text"): f"{SLIP}\n{SLIP}",
    ("edit_desk_table", "text"): f"{SLIP}\n{SLIP}",
}


@pytest.fixture
def duke(table):
    return table.npc("Duke Orsino", hidden="on")


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def boxes(command):
    """Those that take words of a person's own."""
    return [
        name
        for name, field in command.form.base_fields.items()
        if isinstance(field, forms.CharField)
        and not isinstance(field, DiceField | EmblemField | SubjectField)
        and not isinstance(field.widget, forms.HiddenInput | forms.Select)
        and name not in ("aim", "place", "zone", "effects", "tweak_effects", "temper_effects")
    ]


def shown(table, sheets):
    sheets = [*sheets, CastMember.objects.latest("pk")]
    pages = ["", "home/", "handouts/", "timeline/", *(f"cast/{member.pk}/" for member in sheets)]
    pages += [f"maps/{row.pk}/" for row in Map.objects.all()]
    return any("orsino" in table.ana.get(page).content.decode().lower() for page in pages)


class Walk:
    def __init__(self, table, *sheets):
        self.table, self.sheets, self.tried, self.wrong = table, sheets, set(), []
        self.commands = COMMANDS.at(table.campaign)

    def __call__(self, command, /, **fields):
        """Try the slip in each box, then do it with plain words so that play goes on."""
        self.tried.add(command)
        for box in boxes(self.commands[command]):
            slipped = fields | {box: SLIPS.get((command, box), SLIP)}
            slipped |= {"picture": upload()} if box == "alt" else {}
            with taken_back():
                response = self.table.director.post(command, **slipped)
                warned = response.status_code != 204
                if warned:
                    assert "Duke Orsino" in response.content.decode(), (command, box)
                    slipped |= {"picture": upload()} if box == "alt" else {}
                    response = self.table.director.post(command, **slipped, overrule="on")
                    assert response.status_code == 204
                if warned != shown(self.table, self.sheets):
                    self.wrong.append((command, box, "needless" if warned else "missed"))
        response = self.table.director.post(command, **fields)
        assert response.status_code == 204, (command, response.content)

    def what_every_table_has(self, lead, later=""):
        for heard in ({}, {"to": self.table.ana.seat}, {"secret": "on"}):
            self("say", text="Hello", **heard)
            self("edit_line", sequence=self.table.campaign.sequence, text="Goodbye")
        self("start_scene", title="Quay", cast=self.table.leads)
        scene = Scene.objects.latest("pk")
        self("edit_scene", scene=scene)
        self("add_npc", name="Cook", scene=scene)
        self("add_npc", name="Lurker", scene=scene, hidden="on")
        self.sheets = [lead, self.table.member("Cook")]
        for member in (*self.sheets, self.table.member("Lurker")):
            self("edit_character", member=member)
        self("prepare_scene", title="Later")
        self("edit_prepared_scene", prepared=PreparedScene.objects.get())
        self("prepare_npc", prepared=PreparedScene.objects.get(), name="Extra")
        for now in ("", "on"):
            self("add_handout", title="Letter", now=now)
            self("edit_handout", handout=Handout.objects.latest("pk"))
        self.the_desk(scene)
        self("describe_npc", member=self.table.member("Cook"))
        for secret in ("", "on"):
            self("roll_dice", formula="d6", secret=secret)
            self.a_thread(secret=secret)
            self("add_clock", title="Tide", segments=4, on_stage=secret)
            self("edit_clock", clock=Clock.objects.latest("pk"))
        with taken_back():
            self.a_map()
            self.relations_and_dates(lead, scene)
        self("close_session")
        session = GameSession.objects.get()
        self("edit_session", session=session)
        self("write_recap", session=session, text="Draft")
        self("write_recap", session=session, text="Final", publish="on")
        with taken_back():
            self("open_session")
            self.table.sit("Cy").do("begin_lead")
            self("finish_lead", member=CastMember.objects.latest("pk"), name="Newt", later=later)
        return scene

    def the_desk(self, scene):
        for command in ("add_own_text", "add_passage", "add_clues"):
            self(command, scene=scene, text="Dusk")
        self("edit_desk_text", item=DeskItem.objects.latest("pk"))
        self("make_desk_handout", scene=scene, title="Chart")
        self("prepare_roll", scene=scene, talent="focus", challenge="adept", target=6)
        self("edit_roll", item=DeskItem.objects.latest("pk"))
        self("add_desk_table", scene=scene, text="Rain\nFog")
        self("edit_desk_table", item=DeskItem.objects.latest("pk"))

    def a_map(self):
        write(self.table.director, "Vale", audience="shared")
        self("add_map", page="Vale", picture=upload())
        self("edit_map", map=Map.objects.get())
        for now in ("", "on"):
            self("add_pin", map=Map.objects.get(), x=1, y=1, label="Ford", now=now)
            self("edit_pin", pin=Pin.objects.latest("pk"))

    def relations_and_dates(self, lead, scene):
        for words, known in (("owes", ""), ("hunts", "on")):
            self("add_relation", page=f"member:{lead.pk}", other="Vale", words=words, known=known)
            self("edit_relation", relation=Relation.objects.latest("pk"))
        self("add_date", words="Thaw")
        self("edit_date", date=WorldDate.objects.latest("pk"))
        self("date_prepared_scene", prepared=PreparedScene.objects.get(), words="Harvest")
        self("date_page", page="Vale", words="Frost")
        self("date_scene", scene=scene, words="Midsummer")
        self("edit_date", date=WorldDate.objects.latest("pk"))

    def a_thread(self, **fields):
        self("keep_thread", text="A favour", kind="debt", **fields)
        thread = Thread.objects.latest("pk")
        self("settle_thread", thread=thread)
        self("edit_thread", thread=thread)

    def is_whole_and_right(self):
        assert not self.wrong, str(self.wrong)
        assert {name for name, each in self.commands.items() if boxes(each)} - self.tried == set()


def test_every_box_of_proscenium(table, duke, ash, bryn):
    table.leads = [ash, bryn]
    walk = Walk(table, ash)
    scene = walk.what_every_table_has(ash, later="on")
    cook, prepared = table.member("Cook"), PreparedScene.objects.get()
    walk("add_lead", name="Cato")
    walk("fate")
    walk("fate", secret="on")
    for name, fields in (
        ("call_fate", {"members": ash}),
        ("call_roll", {"members": ash, "talent": "charm", "challenge": "master"}),
        ("contest", {"first": ash, "newcomer": "Rival", "talent": "charm"}),
        ("perish", {"member": bryn}),
    ):
        with taken_back():
            walk(name, **fields)
    for secret in ("", "on"):
        owed = Complication.objects.create(
            campaign_id=table.id, member=ash, cause="A slip", sequence=1
        )
        with taken_back():
            walk("keep_complication", complication=owed, text="A debt", kind="debt", secret=secret)
        walk("settle_complication", complication=owed, secret=secret)
    for member in (cook, ash):
        walk("add_baggage", member=member, name="A cough")
        Baggage.objects.create(character=member.character)
        walk("describe_baggage", baggage=Baggage.objects.latest("pk"), name="A limp")
        walk("edit_baggage", baggage=Baggage.objects.latest("pk"), name="A scar")
        walk("hand_out", member=member, name="Ladle")
        walk("edit_item", item=Item.objects.latest("pk"))
        walk("damage", members=member, amount=1)
    with taken_back():
        walk("propose_tweak", member=ash, item=Item.objects.latest("pk"), crafter=cook, tweak="Hot")
        walk("write_tweak", card=table.card(), version=1, temper="Heavy")
    walk("award_xp", members=ash, amount=1)
    walk("save_template", member=cook, name="A cook")
    walk("leave_loot", name="Boot")
    walk("reach_for_prop", member=ash, name="Rope", origin="The ferry")
    walk("prepare_loot", prepared=prepared, name="Lamp")
    walk("set_encounter", prepared=prepared, name="Brawl")
    walk("prepare_encounter", name="Ambush")
    walk("reinforce", fight=Fight.objects.latest("pk"), name="Thug")
    with taken_back():
        walk("open_respite")
        walk("write_downtime", member=ash, notes="Fishes.")
    walk("start_fight", scene=scene, leads_first="on")
    fight = Fight.objects.get(scene=scene)
    walk("interact", member=ash)
    walk("reinforce", fight=fight, name="Sniper", hidden="on")
    walk("reinforce", fight=fight, name="Bandit", party_name="Gang")
    walk("rename_party", party=Party.objects.get(name="Gang"), name="Mob")
    walk("change_side", member=cook)
    walk.is_whole_and_right()


def test_every_box_of_three_phases(db):
    table = D12Table()
    table.npc("Duke Orsino", hidden="on")
    table.leads = [table.ines, table.oru]
    walk = Walk(table, table.ines)
    table.scene = scene = walk.what_every_table_has(table.ines)
    cook = table.member("Cook")
    walk("harm", members=table.ines, amount=1)
    walk("call_task", members=table.ines, target=6)
    walk("try_task", card=table.card())
    walk("begin_tension", scene=scene, consequences="The tide")
    walk("edit_consequence", consequence=Consequence.objects.get())
    walk("keep_consequence", consequence=Consequence.objects.get(), text="Flee", kind="goal")
    walk("write_attack", member=cook, name="Ladle")
    walk("write_weakness", member=cook, name="Vanity")
    table.gm.do("reveal_weakness", member=cook, weakness="Vanity")
    walk("write_weakness", member=cook, was="Vanity", name="Vanity")
    walk("prepare_battle", name="Ambush", zones="Cellar")
    walk("add_zone", battle=Battle.objects.get(), name="Stairs")
    with taken_back():
        walk("start_battle", scene=scene, zones="Deck")
    battles.start(table)
    walk("add_zone", battle=table.yard.battle, name="Moat")
    walk("edit_zone", zone=table.yard)
    walk("muster", zone=table.yard, name="Porter")
    walk("battle_task", member=table.ines, aim=f"{table.ogre.pk}:")
    battles.close_in(table)
    table.ben.do("roll_chance", member=table.oru, dice="3 3")
    battles.end_turn(table)
    table.gm.do("npc_attack", members=table.ogre, attack="Sweep")
    walk("guess_attack", card=table.card(), member=table.oru, tactic=table.content.foil)
    walk.is_whole_and_right()


def test_talk_is_refused_with_the_reason_and_goes_when_overruled(table, duke):
    assert "Duke Orsino" in table.director.refused("say", text="Orsino is near.")
    table.director.do("say", text="Orsino is near.", overrule="on")
    assert "Orsino is near." in table.ana.reads()
    assert "overruled" not in table.ana.reads()


def test_a_player_is_never_warned_nor_a_whisper_between_directors(table, duke):
    table.ana.do("say", text="Is it Duke Orsino?")
    table.director.do("say", text="Orsino is near.", to=table.sit("Cy", is_director=True).seat)


def test_an_npcs_own_name_is_no_slip_but_an_alias_may_be(table, duke, ash):
    table.director.do("start_scene", title="Quay", cast=[ash])
    scene = Scene.objects.get()
    table.director.do("add_npc", name="Wrecker", count=2, hidden="on", scene=scene)
    table.director.do("add_npc", name="Wrecker", scene=scene)
    table.director.refused("add_npc", name="Lady Viola", alias="Viola", scene=scene)
    table.director.do("edit_character", member=duke, name="Duke Orsino", hidden="")
    table.director.do("say", text="Orsino bows to the Wreckers.")


def test_a_word_that_was_insisted_on_does_not_hold_up_what_follows(table, duke, ash):
    table.director.do("start_scene", title="Orsino's hall", cast=[ash], overrule="on")
    scene = Scene.objects.get()
    table.director.do("edit_scene", scene=scene, title=scene.title, description="Cold.")
    table.director.do("prepare_scene", title="Orsino's cellar")
    table.director.do("edit_character", member=table.npc("Spy", hidden="on"), hidden="")


def test_a_broken_rule_does_not_carry_a_name_past_the_check(table, duke, ash):
    table.director.do("start_scene", title="Quay", cast=[ash])
    table.director.do("reach_for_prop", member=ash, name="Rope", origin="The ferry")
    reason = table.director.refused("reach_for_prop", member=ash, name="Key", origin="Orsino")
    assert "One Prop" in reason
    assert "Duke Orsino" in reason


def test_prep_is_checked_when_it_comes_out_in_proscenium(table, duke, ash):
    director = table.director
    director.do("prepare_scene", title="Vault")
    director.do("prepare_loot", prepared=PreparedScene.objects.get(), name="Orsino's ring")
    assert "Orsino" in director.refused(
        "start_prepared_scene", prepared=PreparedScene.objects.get()
    )
    director.do("start_scene", title="Quay", cast=[ash])
    director.do("prepare_encounter", name="Ambush")
    director.do("reinforce", fight=Fight.objects.get(), name="Thug", party_name="Orsino's men")
    start = {"fight": Fight.objects.get(), "scene": Scene.objects.get()}
    assert "Orsino" in director.refused("start_encounter", **start)
    director.do("start_encounter", **start, overrule="on")


def test_loot_is_checked_when_its_scene_follows_a_fight(table, duke, ash):
    """Ending the fight has read the table's items before the loot is among them."""
    director = table.director
    director.do("prepare_scene", title="Vault")
    prepared = PreparedScene.objects.get()
    director.do("prepare_loot", prepared=prepared, name="Orsino's ring")
    director.do("start_scene", title="Quay", cast=[ash, table.npc("Thug")])
    director.do("start_fight", scene=Scene.objects.get())
    assert "Orsino" in director.refused("start_prepared_scene", prepared=prepared)


def test_prep_is_checked_when_it_comes_out_in_three_phases(db):
    table = D12Table()
    table.npc("Duke Orsino", hidden="on")
    table.gm.do("prepare_battle", name="Ambush", zones="Hall, Orsino's study")
    start = {"battle": Battle.objects.get(), "scene": table.scene}
    assert "Orsino" in table.gm.refused("start_prepared_battle", **start)
    cook = table.npc("Cook", scene=table.scene)
    table.gm.do("write_weakness", member=cook, name="Fear", description="Dreads Orsino.")
    assert "Orsino" in table.gm.refused("reveal_weakness", member=cook, weakness="Fear")


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("settings/", {"name": SLIP}),
        ("my-seat/", {"name": SLIP}),
        ("lines-and-veils/", {"text": SLIP, "kind": "veil"}),
    ],
)
def test_the_boxes_on_plain_pages(table, duke, path, fields):
    response = send(table.director, path, **fields)
    assert response.status_code == 422
    assert 'name="overrule"' in response.content.decode()
    assert SLIP in response.content.decode()
    assert SLIP not in table.ana.reads() + table.ana.reads("lines-and-veils/")
    assert send(table.director, path, **fields, overrule="on").status_code == 302
    assert SLIP in table.ana.reads() + table.ana.reads("lines-and-veils/")


def test_a_player_may_put_any_word_in_a_line_or_veil(table, duke):
    assert send(table.ana, "lines-and-veils/", text=SLIP, kind="line").status_code == 302
    assert Boundary.objects.get().text == SLIP


def test_a_recap_is_checked_against_the_secrets_of_earlier_game_sessions(table, ash):
    director = table.director
    director.do("open_session")
    director.do("say", text="The ferryman is her father.", secret="on")
    director.do("close_session")
    director.do("open_session")
    director.do("close_session")
    recap = {"session": GameSession.objects.get(number=2), "publish": "on"}
    text = "Little did they know that the ferryman is her father!"
    assert "ferryman" in director.refused("write_recap", text=text, **recap)
    director.do("write_recap", text=text, overrule="on", **recap)
    director.do("write_recap", text=f"{text} It rained.", **recap)


def test_lifting_an_alias_warns_of_a_secret_name_in_the_look_that_it_shows(table, duke):
    spy = table.npc("Viola", alias="Stranger")
    table.director.do("edit_character", member=spy, look="Wears Orsino's ring")
    assert not shown(table, [spy])
    response = table.director.post("edit_character", member=spy, alias="")
    assert response.status_code != 204
    assert "Duke Orsino" in response.text
    table.director.do("edit_character", member=spy, alias="", overrule="on")
    assert shown(table, [spy])
