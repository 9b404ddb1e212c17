"""A Character's page: the heading, the portrait, conditions and private notes."""
