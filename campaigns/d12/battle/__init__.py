"""Battle: rounds, Chance, Tactics, Attacks and Weaknesses."""
