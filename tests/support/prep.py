"""Preparing and starting fights, in words that fit both rulesets."""

from campaigns.d12.zones.board import Board as Map
from campaigns.engine.state import TableState
from campaigns.models import CastMember, PreparedScene
from campaigns.models.d12 import Battle, Side
from campaigns.models.d20 import Fight
from characters.in_play.d20.board import Board
from tests.support.table import Table


class Staged(Table):
    """Ana plays Ash, who is in one Scene."""

    def __init__(self, ruleset):
        super().__init__(ruleset=ruleset)
        self.d20, self.do = ruleset == "d20", self.director.do
        self.ash = self.new_lead("Ash", self.ana)
        self.scene = self.new_scene("The quay", self.ash)

    @property
    def state(self):
        return TableState(self.campaign)

    def new_lead(self, name, player):
        if self.d20:
            self.do("add_lead", name=name, seat=player.seat)
        else:
            player.do("begin_lead")
            player.do("finish_lead", member=CastMember.objects.latest("pk"), name=name)
        return CastMember.objects.latest("pk")

    def new_scene(self, title, *cast):
        return self.do("start_scene", title=title, cast=list(cast)).scene

    def made_by(self, command, **fields):
        last = CastMember.objects.latest("pk").pk
        self.do(command, **fields)
        return list(CastMember.objects.filter(pk__gt=last).order_by("pk"))

    def add(self, name, **fields):
        return self.made_by("add_npc", **{"name": name, "scene": self.scene, **fields})

    def prepare_scene(self, title, **fields):
        self.do("prepare_scene", title=title, **fields)
        return PreparedScene.objects.latest("pk")

    def prepare_fight(self, *npcs, prepared=None):
        if self.d20:
            self.do("prepare_encounter", name="Ambush")
        else:
            self.do("prepare_battle", name="Ambush", zones="Deck, Hold")
        fight = (Fight if self.d20 else Battle).objects.latest("pk")
        if prepared:
            command = "set_encounter" if self.d20 else "set_battle"
            self.do(command, prepared=prepared, **self.naming(fight))
        if npcs:
            self.put_in(fight, members=list(npcs))
        return fight

    def naming(self, fight):
        return {"fight" if self.d20 else "battle": fight}

    def board(self, fight):
        fight = type(fight).objects.get(pk=fight.pk)
        return (Board if self.d20 else Map)(self.state, fight)

    def put_in(self, fight, **who):
        """Those of the cast as `members`, or new ones by `name`."""
        if self.d20:
            return self.made_by("reinforce", fight=fight, **who)
        zone = self.board(fight).far_end
        return self.made_by("place" if "members" in who else "muster", zone=zone, **who)

    def take_out(self, member, **where):
        return self.do("send_off" if self.d20 else "leave_map", member=member, **where)

    def start(self, fight, scene=None):
        command = "start_encounter" if self.d20 else "start_prepared_battle"
        return self.do(command, scene=scene or self.scene, **self.naming(fight))

    def start_a_fight(self, scene=None):
        if self.d20:
            self.do("start_fight", scene=scene or self.scene)
        else:
            self.do("start_battle", scene=scene or self.scene, zones="Yard, Gate")
        return (Fight if self.d20 else Battle).objects.latest("pk")

    def foes(self, fight):
        """The true names of those on another side than the Leads."""
        board = self.board(fight)
        if self.d20:
            found = [each for each in board.members if not board.party_of(each).for_leads]
        else:
            found = board.on_side(Side.NPCS)
        return [each.character.name for each in found if not each.is_lead]

    def in_sight(self, scene=None):
        cast = self.state.cast_of(scene or self.state.scenes[-1])
        return [each.shown_name for each in cast if not each.hidden]
