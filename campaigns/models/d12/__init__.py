"""The rows that only a Three Phases table has."""
