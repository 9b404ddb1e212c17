"""What is stored about a Character at a Three Phases table."""

from characters.models.d12.known import KnownSkill, KnownTactic
from characters.models.d12.stats import D12Stats
