"""Baggage: gaining it from trauma, describing it, and the Director's corrections."""
