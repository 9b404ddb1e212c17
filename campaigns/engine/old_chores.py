"""The chores among lines that were stored before a line could be marked as one.

They are known by their Event's command. Like a migration, this spells out stored names and does not
grow: new bookkeeping sets `Line.chore`.
"""

from dataclasses import replace

from campaigns.engine.lines import Line, LineKind

# Their first line is the chore. Any others are what followed from it, such as a Drop.
_CHORES = frozenset({
    "add_zone", "edit_zone", "remove_zone", "rename_party", "reorder_party", "give_back", "hold",
    "prepare_scene", "edit_prepared_scene", "discard_prepared_scene", "choose_fighters",
    "prepare_encounter", "discard_encounter", "set_encounter", "prepare_loot", "unprepare_loot",
    "prepare_battle", "discard_battle", "set_battle", "write_attack", "write_weakness",
    "add_handout", "edit_handout", "put_away_handout", "hide_handout", "discard_handout",
    "begin_lead", "discard_lead", "choose_species", "pack_item", "unpack_item", "plan_skill",
    "unplan_skill", "edit_character", "set_points", "set_chance", "set_portrait", "save_template",
    "edit_baggage", "edit_item", "refill_item", "set_for_sale", "clear_loot", "release_prop",
    "ready_to_move_on", "house_rules", "choose_packs", "pack_edit", "rename_campaign",
    "rotate_invite",
})  # fmt: skip


def with_old_chores(command: str, lines: tuple[Line, ...]) -> tuple[Line, ...]:
    if command not in _CHORES or any(line.chore for line in lines):
        return lines
    first = lines[0]
    # An edit's own line lists what changed. One that does not says that somebody has appeared.
    appears = command == "edit_character" and not (first.details or first.asides)
    if appears or first.marks or first.kind not in (LineKind.DEED, LineKind.HANDOUT):
        return lines
    return (replace(first, chore=True), *lines[1:])
