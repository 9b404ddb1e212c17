"""Dice statistics: the faces that came up, and successes beside what the odds expected."""
