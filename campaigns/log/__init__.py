"""The log: the lines of Events, talk, stars, undo, and revealing a secret."""
