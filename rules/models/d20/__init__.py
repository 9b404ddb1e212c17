"""What a Proscenium Pack holds."""
