"""Building a Lead, in any ruleset: beginning, naming it, and taking the stage or giving up."""
