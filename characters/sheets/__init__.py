"""What every Character's page has: the heading, the portrait and private notes."""
