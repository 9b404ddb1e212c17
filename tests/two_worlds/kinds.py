"""Play that leaves rows of every stored kind, and the kinds in which two worlds then differ."""

from campaigns.engine.kinds import DECLARED
from campaigns.engine.portable.tables import columns, rows_of
from campaigns.tables.boundaries.views import add_boundary
from rules.models import Pack
from tests.two_worlds import d20, maps, moves, secret_moves
from tests.two_worlds.watching import ID


def table_is_laid(w):
    add_boundary(seat=w.ana.seat, kind="line", text="Spiders")
    pack = Pack.objects.create(name="Homebrew", ruleset=w.ruleset, owner=w.dee.user)
    w.do("choose_packs", packs=[pack, *w.table.campaign.packs])


def leads_take_their_ease(w):
    ash = w.state.leads[0]
    w.do("award_xp", members=ash, amount=1)
    w.do("reach_for_prop", by=w.ana, member=ash, name="Rope", origin="The ferry")
    w.do("leave_loot", name="Lantern")
    w.do("end_fight", fight=d20.board_of(w).fight)
    w.do("open_respite", members=ash)


def tension_rises(w):
    w.do("begin_tension", scene=w.scene, consequences="The tide comes in")


ENDINGS = {"d20": leads_take_their_ease, "d12": tension_rises}


def every_kind(world):
    """Each secret move is made in one world alone, so that luck cannot make the two alike."""
    for move in (table_is_laid, moves.npc_enters, maps.map_is_shown, type(world).opening):
        world.step(move)
    for move in dict.fromkeys(world.secret_moves):
        secrets = [secret_moves.extras_hide, move] if world.side else []
        world.step(moves.someone_talks, *secrets)
    world.step(ENDINGS[world.ruleset])


def contents(world):
    """Each kind's rows in play, without their ids."""
    found = {}
    for model, rows in rows_of(world.table.id, None).items():
        if model in DECLARED:
            names = [field.name for field in columns(model) if not field.is_relation]
            live = (row for row in rows if not getattr(row, "archived", False))
            found[model] = sorted(
                ID.sub("id", repr([getattr(row, name) for name in names])) for row in live
            )
    return found


def differing(one, other):
    first, second = contents(one), contents(other)
    return {model for model in first if first[model] != second[model]}
