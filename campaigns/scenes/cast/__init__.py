"""The cast: adding, editing, hiding, lending and removing Characters."""
