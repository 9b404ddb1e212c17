"""Checks on authored content, in the game's language. The admin and the importers share them."""

from rules.checks.d12 import check_part_names
from rules.checks.d20.tree import check_tree
from rules.checks.entries import (
    PEOPLE,
    check_entry,
    check_pack,
    check_part,
    check_people,
    check_withdrawn,
    name_taken,
)
from rules.checks.idle import idle_faults
from rules.checks.problem import Problem

__all__ = [
    "PEOPLE",
    "Problem",
    "check_entry",
    "check_pack",
    "check_part",
    "check_part_names",
    "check_people",
    "check_tree",
    "check_withdrawn",
    "idle_faults",
    "name_taken",
]
