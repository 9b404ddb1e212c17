"""What a Director makes ready in secret."""
