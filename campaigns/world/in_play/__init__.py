"""What play writes in the World: who was met where, what they said, and who the people are."""
