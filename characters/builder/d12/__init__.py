"""Building a Character, and the weapon, Skills and Tactics that the GM grants afterwards."""
