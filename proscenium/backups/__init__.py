"""The whole site in one file, and back again. docs/backups.md describes the format."""
