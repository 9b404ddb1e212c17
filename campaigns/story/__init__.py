"""The story as it is told at the table: talk, stars, and revealing a secret roll."""
