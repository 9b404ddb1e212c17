"""Carrying out at the table what the effects engine says should happen."""
