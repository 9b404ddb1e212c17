"""What is stored about a Character at a Three Phases table."""
