"""The engine's side of HTTP: who holds a seat, and how a page or a command is answered."""
