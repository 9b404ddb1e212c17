"""The processes that `serve` runs the site in."""
