"""The table's own screen, the frame around every table page, the pause and the Packs."""
