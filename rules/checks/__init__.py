"""Checks on authored content, in the game's language. The admin and the importers share them."""

from rules.checks.entries import (
    PEOPLE,
    check_entry,
    check_pack,
    check_people,
    check_withdrawn,
    name_taken,
)
from rules.checks.idle import idle_faults
from rules.checks.problem import Problem
