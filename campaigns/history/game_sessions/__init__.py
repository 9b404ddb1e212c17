"""Game sessions, their recaps, and the campaign's home."""
