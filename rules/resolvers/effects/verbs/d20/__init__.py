"""Every DO of Proscenium."""
