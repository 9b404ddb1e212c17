"""Whole fights between Characters dealt from the starter Pack, played by random legal choices."""

from collections import Counter

from campaigns.d20.attacks.aiming import on_hand
from campaigns.d20.attacks.strikes import Volley, basic_profile, weapons
from campaigns.d20.attacks.windows import open_offers
from campaigns.d20.rolls.contest import ContestFacts
from campaigns.d20.rolls.ticks import CardBoxes
from campaigns.engine.cards.reminders import ReminderFacts
from campaigns.models import Card
from characters.in_play.d20.areas import in_area
from characters.in_play.d20.board import Board, within
from characters.in_play.d20.costs import objections, usages
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item, Unlock
from rules.models.d20 import Equipment, NpcTemplate, Skill, Species
from rules.resolvers.d20.gear import Distance
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects.d20.usable import Aim
from tests.simulation.sitting import Sitting

# Two sides whose armour stops each other's every blow call it a draw.
MOST_ROUNDS = 30
MOST_STEPS_A_ROUND = 200


class Bout(Sitting):
    def cast(self):
        for name in ("Ash", "Bryn"):
            self.do("add_lead", name=name)
            self.outfit(self.state.leads[-1])
        self.do("start_scene", title="The Bridge", cast=self.state.leads)
        (scene,) = self.state.scenes
        template = self.dice.choice(self.state.library.offered(NpcTemplate))
        self.do("add_npc", template=template, count=2 if template.hp < 7 else 1, scene=scene)
        self.do("start_fight", scene=scene, leads_first=self.dice.choice(["", "on"]))

    @property
    def board(self):
        return next(Board.all(self.state), None)

    def outfit(self, lead):
        play, character = self.recorder(), lead.character
        play.update(character, species_id=self.deal(Species, 1)[0].pk)
        for skill in self.dice.sample(self.deal(Skill, 6), 4):
            play.create(Unlock(character=character, skill_id=skill.pk))
        for entry in self.dice.sample(self.deal(Equipment, 4), 3):
            fits = 0 < entry.hands <= sheet_of(self.state, lead).hands.left
            play.create(Item(character=character, equipment_id=entry.pk, wielded=fits))

    def play(self):
        """Returns who won: "Leads", "NPCs" or "nobody"."""
        self.cast()
        self.opening = [sheet_of(self.state, member) for member in self.board.members]
        steps = Counter()
        while self.waiting() or (len(self.sides()) == 2 and self.board.fight.round <= MOST_ROUNDS):
            steps[self.board.fight.round] += 1
            assert steps[self.board.fight.round] < MOST_STEPS_A_ROUND, "This fight is stuck."
            self.step()
        sides = self.sides()
        self.do("end_fight", fight=self.board.fight)
        self.do("end_scene", scene=self.state.scenes[0])
        self.recover()
        assert not self.waiting()
        return sides.pop() if len(sides) == 1 else "nobody"

    def sides(self):
        return {"Leads" if member.is_lead else "NPCs" for member in self.standing()}

    def recover(self):
        if self.state.leads:
            for held in sheet_of(self.state, self.state.leads[0]).inventory[:1]:
                self.recorder().update(held.item, broken=True)
            self.do("rest", members=self.state.leads)
            self.do("open_respite", members=self.state.leads)
            self.do("close_respite")

    def standing(self):
        return [member for member in self.board.members if not sheet_of(self.state, member).down]

    def waiting(self):
        return [card for card in self.state.rows(Card) if card.kind != "reminder"]

    def step(self):
        ready = [member for member in self.standing() if self.board.actions_left(member)]
        if cards := self.waiting():
            self.answer(max(cards, key=lambda card: card.kind == "cue"))
        elif ready:
            self.take_action(self.dice.choice(ready))
        else:
            self.do("end_turn", fight=self.board.fight, turn=self.board.fight.turn)

    def answer(self, card):
        # In the order of their ids, because PostgreSQL reorders the keys of JSON.
        rollers = sorted(CardBoxes.on(card).rollers.items(), key=lambda pair: int(pair[0]))
        for member_id, roller in rollers:
            for tick in roller.ticks if self.dice.random() < 0.7 else ():
                self.do("tick", card=card, member=member_id, box=tick.key, applies="on")
        if card.kind == "cue":
            self.do("cue", card=card, offer=self.dice.choice([*open_offers(self.state, card), ""]))
        elif card.kind == "attack":
            aiming = Volley.on(self.state, card).stage == "aiming"
            self.do("roll_attack" if aiming else "resolve_attack", card=card)
        elif card.kind == "contest":
            side = next(n for n, each in enumerate(ContestFacts.on(card).sides) if not each.dice)
            self.do("roll_contest", card=card, member=(card.member_id, card.other_id)[side])
        else:
            names = {"talent": "roll", "fate": "roll_fate", "drop": "face_fate"}
            self.do(names.get(card.kind, "confirm_death"), card=card)

    def take_action(self, member):
        uses = list(self.uses(member))
        fresh = [use for use in uses if use[0] in self.unused]
        luck = self.dice.random()
        if uses and luck < (0.7 if fresh else 0.3):
            _, command, fields = self.dice.choice(fresh or uses)
            self.do(command, member=member, **fields)
        elif luck > 0.97 and member.is_lead:
            self.do("call_fate", members=member)
        elif luck > 0.92 and member.is_lead:
            talent = self.dice.choice(list(Talent))
            self.do("call_roll", members=member, talent=talent, challenge="adept")
        else:
            self.fight(member)

    def fight(self, member):
        foes = [each for each in self.standing() if each.is_lead != member.is_lead]
        armed = weapons(sheet_of(self.state, member))
        weapon = self.dice.choice(armed).item.pk if armed else 0
        reach = Distance(basic_profile(self.state, member, weapon).range)
        if near := [foe for foe in foes if within(self.state, member, foe, reach)]:
            aim = "on" if self.dice.random() < 0.1 else ""
            self.do(
                "attack",
                members=member,
                target=self.dice.choice(near),
                weapon=weapon,
                aim_first=aim,
            )
        else:
            self.do("move", member=member, toward=self.dice.choice(foes))

    def uses(self, member):
        for usage in usages(sheet_of(self.state, member)):
            if usage.is_at_will and not any(objections(self.state, member, usage)):
                command, naming = usage.naming
                if targets := self.targets(member, usage):
                    yield usage.name, command, {**naming, "targets": targets, "challenge": "adept"}

    def targets(self, member, usage):
        aim = usage.usable.target
        if not aim.is_chosen:
            return [member] if aim is Aim.SELF else in_area(self.state, member, usage)
        around = on_hand(self.state, self.recorder().viewer, member)
        friendly = aim is Aim.ALLY or (aim is Aim.ANYONE and not usage.usable.roll)
        fitting = [each for each in around if (each.is_lead == member.is_lead) == friendly]
        near = [each for each in fitting if within(self.state, member, each, usage.usable.range)]
        return self.dice.sample(near, min(len(near), usage.usable.most_targets))

    def check(self):
        for member in self.state.members:
            sheet = sheet_of(self.state, member)
            assert all(0 <= stat.used <= stat.maximum for stat in (sheet.hp, sheet.sp, sheet.ep))
            assert member.character.perished or member.character.dropped == sheet.down
        for board in Board.all(self.state):
            assert all(each.actions_used <= 2 for each in board.combatants.values())
            assert sum(party.in_action for party in board.parties) <= 1

    def used(self):
        """How often each thing dealt was named in the story, or in a number on a sheet."""
        said = [" ".join((each.summary, *each.details, *each.asides)) for each in self.story]
        said += [ReminderFacts.on(card).source for card in self.state.rows(Card)]
        dealt = set()
        for sheet in self.opening:
            figures = (sheet.hp, sheet.sp, sheet.slots, sheet.hands, *sheet.talents.values())
            said += [reason for figure in (*figures, sheet.defense) for reason in figure.reasons]
            said += [*sheet.crafting, *(known.granted_by for known in sheet.skills)]
            dealt |= {source.name for source in sheet.sources}
        return +Counter({name: sum(name in words for words in said) for name in dealt})
