"""What every feature is built on. It names no feature and no ruleset."""
