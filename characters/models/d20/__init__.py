"""What is stored about a Character at a Proscenium table, beyond its own columns."""
