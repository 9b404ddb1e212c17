"""A Scene's phase, and the consequences that Tension declares."""
