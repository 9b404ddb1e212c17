"""Obsidian vaults, in and out. `proscenium/vaults/` has the commands, tasks and pages."""
