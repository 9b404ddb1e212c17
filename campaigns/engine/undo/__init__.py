"""Undo, Redo, and taking back an earlier action while the later ones stay."""
