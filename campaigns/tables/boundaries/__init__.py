"""Lines and veils: what the table has agreed to leave out, or to keep off stage."""
