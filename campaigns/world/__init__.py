"""What a table can look up: its World and its Packs."""
