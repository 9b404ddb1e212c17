"""Scenes, their cast, prep and handouts. Several Scenes may be open; a Character is in one."""
