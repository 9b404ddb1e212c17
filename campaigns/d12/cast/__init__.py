"""Adding and editing Characters, and the Harm and conditions that befall them."""
