"""Writing a page: its preview, its pictures and the names to link. And the card of any link."""
