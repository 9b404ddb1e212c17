"""One campaign as one file. docs/campaign-files.md describes it."""
