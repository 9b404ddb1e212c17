"""How to play each NPC: their role, want, voice and secret, which only Directors read."""
