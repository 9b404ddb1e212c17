"""Live updates: one reader per table renders what is new, and streams carry it to each seat."""
