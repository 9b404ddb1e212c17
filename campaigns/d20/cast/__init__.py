"""Making and editing Leads and NPCs, Damage and healing, and being Dropped."""
