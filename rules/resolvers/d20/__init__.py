"""Proscenium's rules. The names exported here are the supported ones."""

from rules.resolvers.d20.fate import perishes
from rules.resolvers.d20.talent import odds, roll
from rules.resolvers.d20.terms import Challenge, Outcome, Prowess

__all__ = ["Challenge", "Outcome", "Prowess", "odds", "perishes", "roll"]
