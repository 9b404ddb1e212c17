"""One search through all that a seat may read."""
