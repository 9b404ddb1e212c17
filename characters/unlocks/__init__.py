"""XP, and the Skills that it unlocks."""
