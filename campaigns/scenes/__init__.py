"""Scenes. Several may be open when the party splits; a Character is in at most one."""
