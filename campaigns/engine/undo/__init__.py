"""Taking back any one action, and putting it back again."""
