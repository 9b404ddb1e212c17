"""Props: one a Scene for each Player, taking no slot, and barred while lost or broken."""
