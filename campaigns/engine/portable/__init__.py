"""Finding a campaign's rows, and renumbering the ids in them for a move to another database."""
