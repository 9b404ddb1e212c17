"""Cards: whatever waits on a person."""
