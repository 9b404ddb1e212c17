"""Talk: who speaks, to whom, and changing what was said."""
