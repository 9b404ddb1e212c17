"""The cast: joining it, being lent and leaving it."""
