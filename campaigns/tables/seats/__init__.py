"""Seats: joining by invite, personal links, and the Director's say over who sits at the table."""
