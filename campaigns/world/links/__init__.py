"""Names in double brackets: where they lead, and what the editor suggests."""
