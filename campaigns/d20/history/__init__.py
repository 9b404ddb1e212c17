"""What Proscenium adds to looking back: XP, Baggage and where things came from."""
