"""A Character's sheet."""
