"""The rulebooks as pure functions over frozen values. Dice are always handed in."""
