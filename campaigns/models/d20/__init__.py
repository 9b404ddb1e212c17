"""The rows that only a Proscenium table has."""
