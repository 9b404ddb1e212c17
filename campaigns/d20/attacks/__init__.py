"""Attacks: declare, roll, respond, apply. Play pauses only where someone holds a Cue."""
