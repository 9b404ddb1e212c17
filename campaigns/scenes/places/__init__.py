"""Setting a Scene at a place, which is a page of the World."""
