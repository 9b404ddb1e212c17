"""A Three Phases Character at a table."""
