"""Threads: the promises, debts, questions and goals that the story has left open."""
