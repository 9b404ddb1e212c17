"""A Character's sheet, and the Director's corrections to it."""
