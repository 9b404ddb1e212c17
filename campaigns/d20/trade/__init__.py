"""Giving and barter: a card that both sides agree, and that happens whole or not at all."""
