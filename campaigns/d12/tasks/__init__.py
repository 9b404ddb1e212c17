"""Tasks: a d12 against a target, and the Skills and Tactics that help."""
