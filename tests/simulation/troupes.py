"""Tables that play one plausible command at a time, from wherever a taking back has left them."""

from collections import Counter

from django.db import transaction

from campaigns.d12.battle.actions import to_act
from campaigns.d12.battle.turns import unsettled
from campaigns.engine.state import TableState
from campaigns.models import Campaign
from campaigns.models.d20 import Loot
from characters.in_play.d20.state import sheet_of
from characters.models.d12 import KnownTactic
from characters.models.d20 import Baggage, Item
from rules.models.d12 import D12Condition, Npc
from rules.models.d20 import Condition, Equipment, NpcTemplate
from tests.simulation.battles import Skirmish
from tests.simulation.fights import Bout
from tests.simulation.sitting import Sitting
from tests.support.random_play import MOVES, Chooser


class Chosen(Exception):
    """The simulations play whole turns. This stops one at its first command."""


class Troupe(Sitting):
    def __init__(self, user, seed):
        super().__init__(user, seed, set())
        self.choosing = False
        self.cast()
        self.look()

    def do(self, name, /, **fields):
        if self.choosing:
            raise Chosen(name, fields)
        return super().do(name, **fields)

    def look(self):
        self.state = TableState(Campaign.objects.get(pk=self.state.campaign.pk))

    def send(self, name, /, **fields):
        try:
            with transaction.atomic():
                return self.act(name, fields)
        finally:
            self.look()

    def improvise(self, dice):
        self.dice, self.choosing = dice, True
        try:
            while True:
                self.choose()
        except Chosen as chosen:
            name, fields = chosen.args
        finally:
            self.choosing = False
        return self.send(name, **fields)

    def someone(self):
        return self.dice.choice(self.state.members)

    def entry(self, model):
        return self.dice.choice(self.state.library.offered(model))


class Proscenium(Troupe):
    def wealth(self):
        found = Counter(("item", item.pk) for item in self.state.rows(Item))
        found.update(("Baggage", each.pk) for each in self.state.rows(Baggage))
        found["Scales"] = sum(member.character.scales for member in self.state.members)
        return found

    def check(self):
        for member in self.state.members:
            sheet = sheet_of(self.state, member)
            assert all(0 <= stat.used <= stat.maximum for stat in (sheet.hp, sheet.sp, sheet.ep))
            assert member.character.perished or member.character.dropped == sheet.down
            assert sheet.hands.used <= sheet.hands.maximum
        unheld = [item.pk for item in self.state.rows(Item) if not item.character_id]
        assert unheld == sorted(loot.item_id for loot in self.state.rows(Loot))


class Traders(Proscenium):
    """Everything outside Stage Play."""

    def cast(self):
        for name in ("Ash", "Bryn"):
            self.do("add_lead", name=name)
        self.do("add_npc", name="Pedlar", introduced="on")
        self.do("start_scene", title="The Market", cast=self.state.members)
        self.do("award_scales", members=self.state.members, scales=3)
        for member, count in zip(self.state.members, (8, 3, 3), strict=True):
            self.do("hand_out", member=member, equipment=self.deal(Equipment, count))

    def choose(self):
        often = ["damage", "award_scales", "offer_trade", "agree_trade", "unlock", "take_loot"]
        name = self.dice.choice([*MOVES, *often * 3])
        if move := Chooser(self.state, self.dice).choose(name):
            # Nothing is overruled, so no limit may be passed.
            self.do(name, **move[1] | {"overrule": ""})

    def check(self):
        super().check()
        for lead in self.state.leads:
            sheet = sheet_of(self.state, lead)
            assert sheet.xp.used <= sheet.xp.maximum


class Fighters(Proscenium, Bout):
    def choose(self):
        (scene,) = self.state.scenes
        luck = self.dice.random()
        if self.board is None:
            self.do("start_fight", scene=scene)
        elif luck < 0.04 or not any(not each.is_lead for each in self.standing()):
            self.do("reinforce", fight=self.board.fight, template=self.entry(NpcTemplate))
        elif luck < 0.2 or len(self.sides()) < 2:
            amount, heal = self.dice.randint(1, 5), self.dice.choice(["", "on"])
            self.do("damage", members=self.someone(), amount=amount, heal=heal)
        elif luck < 0.25:
            fields = {"condition": self.entry(Condition), "lasts": "next_turn"}
            self.do("apply_condition", members=self.someone(), **fields)
        elif luck < 0.27:
            self.do("end_fight", fight=self.board.fight)
        elif luck < 0.33:
            self.do("end_turn", fight=self.board.fight, turn=self.board.fight.turn)
        else:
            self.step()

    def check(self):
        Proscenium.check(self)
        Bout.check(self)


class Battlers(Troupe, Skirmish):
    def wealth(self):
        return Counter(each.pk for each in (*self.state.members, *self.state.rows(KnownTactic)))

    def choose(self):
        (scene,) = self.state.scenes
        board, luck = self.board, self.dice.random()
        if board is None:
            self.do("start_battle", scene=scene, zones="A, B")
        elif luck < 0.04:
            self.do("muster", zone=self.dice.choice(board.zones), template=self.entry(Npc))
        elif luck < 0.2:
            amount, heal = self.dice.randint(1, 5), self.dice.choice(["", "on"])
            self.do("harm", members=self.someone(), amount=amount, heal=heal)
        elif luck < 0.24:
            fields = {"condition": self.entry(D12Condition), "lasts": "next_turn"}
            self.do("apply_condition", members=self.someone(), **fields)
        elif luck < 0.26:
            self.do("begin_calm", scene=scene, clear="on")
        elif cards := unsettled(board):
            self.answer(cards[0])
        elif luck > 0.3 and (waiting := to_act(board)):
            self.take_turn(self.dice.choice(waiting))
        else:
            self.do("end_turn", battle=board.battle, turn=board.battle.turn, overrule="on")

    def take_turn(self, member):
        (self.lead_acts if member.is_lead else self.npc_acts)(member)

    def do(self, name, /, **fields):
        """A Character's turn opens with Chance, which they may have rolled already."""
        if name != "roll_chance" or "chance" not in self.board.fighter(fields["member"]).taken:
            super().do(name, **fields)
