"""The pages for looking things up at a table: its Packs, and the rules."""
