"""Opening an NPC or a note on the Director's desk, without leaving the table."""
