"""What a table can look up: its journal and its Packs."""
