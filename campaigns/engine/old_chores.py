"""The chores among lines that were stored before a line could be marked as one.

They are known by their Event's command, and only its first line counts: the others are what
followed, such as a Drop. Like a migration, this spells out stored names and does not grow. New
bookkeeping sets `Line.chore`.
"""

from dataclasses import replace

from campaigns.engine.lines import Line

_ALWAYS = frozenset({
    "set_chance", "edit_baggage", "house_rules", "choose_packs", "rename_campaign", "rotate_invite",
})  # fmt: skip
_IF_MINOR = frozenset({
    "add_zone", "edit_zone", "remove_zone", "rename_party", "reorder_party", "give_back", "hold",
    "prepare_scene", "edit_prepared_scene", "discard_prepared_scene", "choose_fighters",
    "prepare_encounter", "discard_encounter", "set_encounter", "prepare_loot", "unprepare_loot",
    "prepare_battle", "discard_battle", "set_battle", "write_attack", "write_weakness",
    "add_handout", "edit_handout", "put_away_handout", "hide_handout", "discard_handout",
    "begin_lead", "finish_lead", "discard_lead", "choose_species", "pack_item", "unpack_item",
    "learn_skill", "learn_tactic", "take_weapon", "give_up", "unlock", "drop_skill", "plan_skill",
    "unplan_skill", "set_points", "set_portrait", "save_template", "edit_item", "refill_item",
    "set_for_sale", "clear_loot", "release_prop", "ready_to_move_on",
})  # fmt: skip


def with_old_chores(command: str, lines: tuple[Line, ...]) -> tuple[Line, ...]:
    if not _is_chore(command, lines[0]) or any(line.chore for line in lines):
        return lines
    return (replace(lines[0], chore=True), *lines[1:])


def _is_chore(command: str, line: Line) -> bool:
    if command == "edit_character":
        # Its own line lists what changed. One that does not says that somebody has appeared.
        return bool(line.details or line.asides) and not line.mark
    if command == "pack_edit":
        return not line.is_public and line.minor
    return command in _ALWAYS or (command in _IF_MINOR and line.minor)
