"""Clocks: something that draws nearer, a segment at a time."""
