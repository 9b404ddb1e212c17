"""The Three Phases rules. The names exported here are the supported ones."""

from rules.resolvers.d12.attacks import split_attack
from rules.resolvers.d12.tasks import task

__all__ = ["split_attack", "task"]
