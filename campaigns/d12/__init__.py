"""Three Phases at the table."""
