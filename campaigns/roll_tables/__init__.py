"""Rolling on lists and tables: where they stand in a text, and from the Director's desk."""
