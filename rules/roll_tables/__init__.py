"""Numbered lists, and tables with a die in their heading, as things to roll on.

They are read from the renderer's own tokens, so what is rolled is what a reader sees.
"""
