"""Whole Battles between Characters dealt from the starter Pack, played by random legal choices."""

from campaigns.d12.battle import knowledge, tactics
from campaigns.d12.battle.actions import Action, may, to_act
from campaigns.d12.battle.blows import WindUpFacts, attacks_of, owed
from campaigns.d12.battle.menus import beaten
from campaigns.d12.battle.turns import unsettled
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.making import Shape
from campaigns.engine.projection.cards import card_views
from campaigns.engine.projection.viewer import Viewer
from campaigns.models.d12 import Side
from characters.derived.d12 import kit
from characters.in_play.d12.state import sheet_of
from rules.models.d12 import D12Skill, Npc, ReadyMadeCharacter, Tactic, Weapon
from rules.resolvers.d12.terms import Reach
from tests.simulation.sitting import Sitting

MOST_ROUNDS = 30


def shortest_way(zones, here, there):
    ways, queue = {here: []}, [here]
    for zone in queue:
        for onward in zones.neighbours(zone):
            if onward not in ways:
                ways[onward] = [*ways[zone], onward]
                queue.append(onward)
    return ways[there]


class Skirmish(Sitting):
    ruleset = "d12"

    def cast(self):
        for ready_made in self.deal(ReadyMadeCharacter, self.dice.choice([1, 1, 2])):
            self.do("begin_lead", ready_made=ready_made)
        play = self.recorder()
        for lead in self.state.leads:
            for piece in (*self.deal(Weapon, 1), *self.deal(D12Skill, 1), *self.deal(Tactic, 2)):
                if piece not in kit.pieces(sheet_of(self.state, lead)):
                    kit.take(play, sheet_of(self.state, lead), piece)
        self.do("start_scene", title="The Strand", cast=self.state.leads)
        (self.scene,) = self.state.scenes
        self.do(
            "start_battle",
            scene=self.scene,
            zones=",".join("ABCD"[: self.dice.randint(1, 4)]),
            shape=self.dice.choice(list(Shape)).value,
            npcs_first=self.dice.choice(["", "on"]),
        )
        (npc,) = self.deal(Npc, 1)
        count = self.dice.randint(1, 3) if npc.harm_limit < 10 else 1
        self.do("muster", zone=self.dice.choice(self.board.zones), template=npc, count=count)

    @property
    def board(self):
        return next(Board.all(self.state), None)

    def play(self):
        """Returns the side that was beaten, if one was."""
        self.cast()
        while not beaten(board := self.board) and board.battle.round <= MOST_ROUNDS:
            if cards := unsettled(board):
                self.answer(cards[0])
            elif waiting := to_act(board):
                member = self.dice.choice(waiting)
                (self.lead_acts if member.is_lead else self.npc_acts)(member)
            else:
                self.do("end_turn", battle=board.battle, turn=board.battle.turn)
        loser = beaten(board)
        self.do("begin_calm", scene=self.scene, clear="on")
        return loser

    def close_in(self, member):
        foes = self.board.enemies(member, Reach.ANYWHERE)
        while (
            foes and not (board := self.board).enemies(member) and may(board, member, Action.MOVE)
        ):
            step = shortest_way(board.map, board.zone_of(member), board.zone_of(foes[0]))[0]
            self.do("move", members=member, zone=step)

    def lead_acts(self, lead):
        self.do("roll_chance", member=lead)
        self.use_tactic(lead)
        self.close_in(lead)
        self.use_tactic(lead)
        for foe in self.board.enemies(lead)[:1]:
            hidden = knowledge.weaknesses(self.state, foe, known=False)
            if hidden and self.dice.random() < 0.4:
                self.do("reveal_weakness", member=foe, weakness=hidden[-1].name)
            for weakness in knowledge.openings(self.board, foe)[:1]:
                self.do("battle_task", member=lead, aim=f"{foe.pk}:{weakness.name}")
        if may(self.board, lead, Action.ATTACK):
            self.do("attack", member=lead)

    def use_tactic(self, lead):
        known = sheet_of(self.state, lead).tactics
        lit = [t for t in known if "lit" in tactics.tactic_button(self.board, lead, t).css]
        if lit and self.dice.random() < 0.6:
            tactic = min(self.dice.sample(lit, len(lit)), key=lambda t: t.name not in self.unused)
            target = self.dice.choice(tactics.in_reach(self.board, lead, tactic))
            self.do("use_tactic", member=lead, tactic=tactic, target=target)

    def npc_acts(self, npc):
        self.close_in(npc)
        due = owed(self.board, npc)
        usable = [a for a in attacks_of(self.state, npc) if self.board.enemies(npc, a.reach)]
        if not usable:
            self.do("attack", member=npc)
            return
        attack = due or self.dice.choice(usable)
        target = self.dice.choice(self.board.enemies(npc, attack.reach))
        self.do("npc_attack", members=npc, attack=attack.name, target=target)

    def answer(self, card):
        assert card.kind == WindUpFacts.kind
        views = card_views(self.state, Viewer.of(self.seat))
        (view,) = (each for each in views if each.id == card.pk)  # Two NPCs may be winding up.
        if guesses := view.face.body.guesses:
            right = self.dice.choice(["", "on"])
            self.do("judge_guess", card=card, member=guesses[0].member, right=right)
        elif not view.face.body.opportunities:
            self.do("land_attack", card=card)  # Whoever could have guessed has lost the chance.
        else:
            offer = view.face.body.opportunities[0]
            tactic = self.dice.choice([pk for pk, *_ in offer.tactics] + [""])
            self.do("guess_attack", card=card, member=offer.member, tactic=tactic)

    def check(self):
        for member in self.state.members:
            sheet = sheet_of(self.state, member)
            assert 0 <= sheet.stats.harm <= sheet.harm_limit
            assert sheet.stats.out == sheet.down
        for board in Board.all(self.state):
            cast = self.state.cast_of(board.scene)
            assert set(board.members) <= set(cast)
            assert all(sheet_of(self.state, each).down for each in set(cast) - set(board.members))
            assert board.battle.acting in (Side.PLAYERS, Side.NPCS)

    def used(self):
        said = " ".join(line.summary for line in self.story)
        return {name for name in self.unused if name in said}
