"""A Three Phases table, with the evening's Pack and cast."""

from campaigns.models import CastMember, PackChoice, Scene
from rules.models import Pack
from tests.support.d12_content import evening
from tests.support.table import Table


def character(table, name, player):
    """Unarmed, with no Skills or Tactics."""
    player.do("begin_lead")
    member = CastMember.objects.filter(campaign_id=table.id).latest("pk")
    player.do("finish_lead", member=member, name=name)
    return table.member(name)


class D12Table(Table):
    """Ana plays Ines and Ben plays Oru, in one Calm Scene. `content` is the only Pack on offer."""

    def __init__(self, name="The Toll Tower"):
        super().__init__(name, ruleset="d12")
        self.gm, self.content = self.director, evening()
        for pack in Pack.objects.filter(ruleset="d12", is_starter=True):
            PackChoice.objects.create(campaign_id=self.id, pack=pack, enabled=False)
        PackChoice.objects.create(campaign_id=self.id, pack=self.content.pack, enabled=True)
        self.ana.do("begin_lead", ready_made=self.content.ines)
        self.ben.do("begin_lead", ready_made=self.content.oru)
        self.ines, self.oru = self.member("Ines"), self.member("Oru")
        self.gm.do("start_scene", title="The gate", cast=[self.ines, self.oru])
        self.scene = Scene.objects.get(campaign_id=self.id)

    def bring_on(self, npc, **fields):
        """Add copies of an entry to the Scene, and return them."""
        before = CastMember.objects.latest("pk").pk
        self.gm.do("add_npc", template=npc, **{"scene": self.scene, **fields})
        return list(CastMember.objects.filter(pk__gt=before).order_by("pk"))
