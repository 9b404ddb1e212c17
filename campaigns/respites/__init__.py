"""Recovery: the hour of a Rest, and the days of a Respite."""
