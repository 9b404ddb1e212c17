"""Adding and editing Characters, their tiles, and the Harm that befalls them."""
