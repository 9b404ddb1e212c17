"""The Director's desk: what they have ready for each Scene, and what was left over."""
