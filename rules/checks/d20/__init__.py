"""Whether the entries of Proscenium keep the rules, and whether their effects can work."""
