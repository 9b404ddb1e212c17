"""Outfitting Characters from the starter Pack, and reading a fight."""

from campaigns.d20.attacks.windows import CueFacts
from campaigns.engine.state import TableState
from characters.in_play.d20.board import Board
from characters.models.d20 import Baggage, Item, Unlock
from rules.models.d20 import BaggageSuggestion, Equipment, NpcTemplate, Skill
from tests.support.content import starter


def teach(member, *names, **fields):
    skills = [starter(Skill, name) for name in names]
    for skill in skills:
        Unlock.objects.create(character=member.character, skill=skill, **fields)
    return skills[0]


def arm(member, *names, **fields):
    """Whatever takes hands is wielded."""
    entries = [starter(Equipment, name) for name in names]
    held = {"character": member.character, **fields}
    items = [Item.objects.create(**held, equipment=e, wielded=e.hands > 0) for e in entries]
    return items[0]


def burden(member, name):
    effects = starter(BaggageSuggestion, name).effects
    Baggage.objects.create(character=member.character, name=name, effects=effects)


class Fight:
    """Goblins first, then the Leads, all Nearby."""

    def __init__(self, table, *leads, goblins=3, **npcs):
        self.table, self.director = table, table.director
        self.director.do("start_scene", title="The Bridge", cast=list(leads))
        self.scene = TableState(table.campaign).scenes[-1]
        self.director.do("start_fight", scene=self.scene)
        self.reinforce("Goblin", count=goblins, party_name="Goblins", **npcs)
        self.director.do("reorder_party", party=self.party("Goblins"))
        self.end_turn()

    @property
    def board(self):
        return Board.in_scene(TableState(self.table.campaign), self.scene)

    def reinforce(self, template, **fields):
        template = starter(NpcTemplate, template)
        self.director.do("reinforce", fight=self.board.fight, template=template, **fields)

    def goblin(self, number):
        return self.table.member(f"Goblin {number}")

    def party(self, name):
        return next(party for party in self.board.parties if party.name == name)

    def end_turn(self):
        """Without waiting for the hidden."""
        board = self.board
        insist = "on" if any(member.hidden for member in board.members) else ""
        self.director.do("end_turn", fight=board.fight, turn=board.fight.turn, overrule=insist)

    def place(self, member, other, distance="melee"):
        self.director.do("place", member=member, other=other, distance=distance)

    def spent(self, member):
        combatant = self.board.combatants[member.pk]
        return combatant.actions_used, combatant.cue_used

    def distance(self, one, other):
        return self.board.ground.between(one.pk, other.pk).label

    def damage(self, member):
        return self.table.sheet(member).hp.used

    def cards(self, kind):
        return [card for card in self.table.cards() if card.kind == kind]

    def offers(self):
        (card,) = self.cards("cue")
        return card, [offer.words for offer in CueFacts.on(card).offers]

    def conditions(self, member):
        return [source.name for source in self.table.sheet(member).conditions]
