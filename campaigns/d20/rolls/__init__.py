"""Talent, Fate and Contest rolls, their cards, and the Complications that they bring."""
