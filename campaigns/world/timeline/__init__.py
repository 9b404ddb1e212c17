"""In-world dates, and the Scenes and pages that carry them."""
