"""Handouts: words and pictures, made ready in secret and revealed on every screen."""
