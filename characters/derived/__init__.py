"""A Character's sheet, derived from their stored rows. It knows nothing of tables."""
