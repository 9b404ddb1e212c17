"""A Character at a table: what the other rooms of this app share."""
