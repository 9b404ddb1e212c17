"""Making and editing Leads and NPCs, saving an NPC as a template, and the Fate of the Dropped."""
