"""Who may use Three Phases' own routes and commands."""

from tests.support.d12_table import character
from tests.support.visitors import DIRECTORS, SEATED

ROUTES = {}

COMMAND_RULES = {
    "add_npc": DIRECTORS,
    "add_zone": DIRECTORS,
    "aid": SEATED,
    "apply_condition": DIRECTORS,
    "attack": SEATED,
    "battle_task": SEATED,
    "begin_calm": DIRECTORS,
    "begin_lead": SEATED,
    "begin_tension": DIRECTORS,
    "call_task": SEATED,
    "change_side": DIRECTORS,
    "confirm_exploit": DIRECTORS,
    "discard_battle": DIRECTORS,
    "edit_character": SEATED,
    "edit_consequence": DIRECTORS,
    "edit_zone": DIRECTORS,
    "end_turn": DIRECTORS,
    "exploit_weakness": DIRECTORS,
    "give_edge": DIRECTORS,
    "give_up": SEATED,
    "guess_attack": SEATED,
    "harm": DIRECTORS,
    "hide_on_map": DIRECTORS,
    "house_rules": DIRECTORS,
    "judge_guess": DIRECTORS,
    "land_attack": DIRECTORS,
    "learn_skill": SEATED,
    "learn_tactic": SEATED,
    "leave_map": DIRECTORS,
    "move": SEATED,
    "muster": DIRECTORS,
    "npc_attack": DIRECTORS,
    "place": DIRECTORS,
    "prepare_battle": DIRECTORS,
    "put_anywhere": DIRECTORS,
    "remove_zone": DIRECTORS,
    "reveal_weakness": DIRECTORS,
    "roll_chance": SEATED,
    "set_battle": DIRECTORS,
    "set_chance": DIRECTORS,
    "set_order": DIRECTORS,
    "keep_consequence": DIRECTORS,
    "settle_consequence": DIRECTORS,
    "start_battle": DIRECTORS,
    "start_prepared_battle": DIRECTORS,
    "take_weapon": SEATED,
    "try_task": SEATED,
    "use_tactic": SEATED,
    "veto_help": DIRECTORS,
    "write_attack": DIRECTORS,
    "write_weakness": DIRECTORS,
}


def lead(table):
    return character(table, "Ash", table.ana)
