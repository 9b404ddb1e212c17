"""Packs in and out of files. Each reader makes a `Document`, and one importer saves it."""
