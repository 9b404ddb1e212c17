"""What `proscenium serve` is made of."""
