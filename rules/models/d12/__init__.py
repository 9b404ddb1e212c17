"""What a Three Phases Pack holds."""
