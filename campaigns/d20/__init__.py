"""Proscenium at the table: its commands, panels, cards and pages."""
