"""Importing and exporting an Obsidian vault in the browser: uploads, tasks and pages."""
