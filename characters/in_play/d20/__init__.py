"""A Proscenium Character at a table: their place in a fight, costs, Damage and effects."""
