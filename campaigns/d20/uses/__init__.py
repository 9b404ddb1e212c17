"""Using a Skill or an item: pay, roll if it rolls, and carry out what follows."""
