"""A Three Phases Character: the sheet that is derived from what is stored, and changes to it."""
