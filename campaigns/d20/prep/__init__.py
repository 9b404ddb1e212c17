"""What Proscenium adds to a prepared Scene: new NPCs, an encounter and loot."""
