"""A Battle's map: making it, laying it out and drawing it."""
