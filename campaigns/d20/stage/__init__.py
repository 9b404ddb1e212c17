"""Stage Play: parties, turns, Actions and Distance. Attacks have a package of their own."""
