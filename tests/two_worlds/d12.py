"""Two worlds at a Three Phases table."""

from dataclasses import replace

from campaigns.d12.zones.board import Board
from campaigns.models import Card
from campaigns.models.d12 import Battle
from characters.in_play.d12.state import sheet_of
from rules.models.d12 import Npc, ReadyMadeCharacter
from rules.resolvers.d12.npcs import NamedAttack, NamedWeakness
from rules.resolvers.d12.terms import Reach
from rules.resolvers.effects import EffectRow, When
from rules.resolvers.effects.verbs.d12 import Remind
from rules.typed_json import to_json
from tests.two_worlds import moves, secret_moves
from tests.two_worlds.world import KINDS, World


def board_of(w):
    return w.one(filter(None, [Board.in_scene(w.state, w.scene)]), w.whim)


def fighter(w, wanted=lambda member: not member.hidden):
    board = board_of(w)
    return w.one(w.npcs(lambda each: each.pk in board.fighters and wanted(each)))


def battle_starts(w):
    w.do("start_battle", scene=w.scene, zones="Yard, Gate", npcs_first=w.maybe())


def calm_returns(w):
    board_of(w)
    w.do("begin_calm", scene=w.scene)


def turn_ends(w):
    battle = board_of(w).battle
    w.do("end_turn", battle=battle, turn=battle.turn)


def foes_arrive(w):
    zone = w.one(board_of(w).zones)
    w.share(w.add("muster", zone=zone, name=w.one(KINDS), count=w.one([1, 2])))


def foe_lies_in_wait(w):
    return w.add_hidden("muster", zone=w.one(board_of(w).zones), hidden="on")


def foe_is_shown(w):
    member = fighter(w, lambda each: each.hidden)
    w.do("edit_character", member=member, **w.disguise(member))
    w.do("hide_on_map", member=member, hidden="")


def foe_is_placed(w):
    w.do("place", zone=w.one(board_of(w).zones), members=w.one(w.npcs()))


def arm(w, member):
    """An Attack and a Weakness that both worlds have, each with a reminder, and a secret pair."""
    sheet = sheet_of(w.state, member)
    hit, exploited = (
        (EffectRow(when, Remind(w.secret)),) for when in (When.ON_USE, When.EXPLOITED)
    )
    answer = w.secret
    attacks = (NamedAttack("Hook", 1, reach=Reach.ANYWHERE, rows=hit), NamedAttack(answer))
    weaknesses = (NamedWeakness("Limp", provokes=answer, rows=exploited), NamedWeakness(w.secret))
    sheet.stats.profile = to_json(replace(sheet.profile, attacks=attacks, weaknesses=weaknesses))
    sheet.stats.save()


def weakness_is_revealed(w):
    member = fighter(w)
    arm(w, member)
    w.do("reveal_weakness", member=member, weakness="Limp")
    w.watchers[0].fetch(f"/tables/{w.table.id}/cast/{member.pk}/")


def foe_attacks(w):
    member = fighter(w)
    arm(w, member)
    w.do("npc_attack", members=member, attack="Hook", target=w.one(w.state.leads))
    for card in w.state.rows(Card):
        if card.kind == "wind_up":
            w.do("land_attack", card=card)
    w.watchers[0].fetch(f"/tables/{w.table.id}/cast/{member.pk}/")


def character_acts(w):
    lead, zone = w.one(w.state.leads), w.one(board_of(w).zones)
    player = w.player_of(lead)
    w.do("roll_chance", by=player, member=lead)
    w.do("move", by=player, members=lead, zone=zone)
    w.do("attack", by=player, member=lead)


def battle_is_prepared(w):
    """One who stays hidden in the Scene is on its map too, where nothing says so."""
    prepared = moves.scene_is_prepared(w)
    lurkers = w.add("prepare_npc", prepared=prepared, name=w.true_name, hidden="on")
    w.do("prepare_battle", name=w.secret, zones="Deck, Hold")
    battle = w.state.rows(Battle)[-1]
    w.do("set_battle", prepared=prepared, battle=battle)
    zone = w.one(Board(w.state, battle).zones)
    w.do("place", zone=zone, members=[*lurkers, w.npcs()[-1]])
    w.add("muster", zone=zone, name=w.one(KINDS, w.whim), hidden="on")
    w.share(w.add("muster", zone=zone, name=w.one(KINDS), count=w.one([1, 2])))
    w.share(w.add("prepare_npc", prepared=prepared, name=w.one(KINDS), looks_on=w.maybe()))


def known_foe_is_to_recur(w):
    member = w.one(w.npcs(), w.whim)
    w.do("prepare_battle", name=w.secret, zones=f"{w.secret}, {w.secret}")
    w.do("place", zone=Board(w.state, w.state.rows(Battle)[-1]).entrance, members=member)


def extras_lie_in_wait(w):
    zone = w.one(board_of(w).zones, w.whim)
    name, template = w.one(KINDS, w.whim), w.one(w.state.library.offered(Npc), w.whim)
    w.add("muster", zone=zone, template=template, name=name, count=2, hidden="on")


def extra_creeps(w):
    board = board_of(w)
    member = w.one(w.extras(lambda each: each.pk in board.fighters), w.whim)
    w.do("move", members=member, zone=w.one(board.zones, w.whim))


def extra_is_hurt(w):
    w.do("harm", members=w.one(w.extras(), w.whim), amount=w.one([1, 99], w.whim))


def extra_is_found_out(w):
    """Before anybody has met them."""
    board = board_of(w)
    member = w.one(w.extras(lambda each: each.pk in board.fighters), w.whim)
    arm(w, member)
    w.do("reveal_weakness", member=member, weakness="Limp")


def group_rolls(w):
    moves.group_rolls(w, "call_task", "try_task", target=6)


class D12World(World):
    ruleset = "d12"
    opening = battle_starts
    open_moves = [
        *moves.OPEN,
        *[battle_starts, turn_ends, character_acts] * 3,
        calm_returns,
        foes_arrive,
        foe_lies_in_wait,
        foe_is_shown,
        foe_is_placed,
        weakness_is_revealed,
        foe_attacks,
        group_rolls,
        *[battle_is_prepared] * 2,
    ]
    secret_moves = [
        *secret_moves.SECRET,
        extras_lie_in_wait,
        extra_creeps,
        extra_is_hurt,
        extra_is_found_out,
        known_foe_is_to_recur,
    ]

    def make_leads(self):
        ready_made = self.state.library.offered(ReadyMadeCharacter)
        for player, entry in zip((self.ana, self.ben), ready_made, strict=False):
            self.do("begin_lead", by=player, ready_made=entry)
