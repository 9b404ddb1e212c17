"""View as a Player. `access.seated` does the work; these are the ways in and out."""
