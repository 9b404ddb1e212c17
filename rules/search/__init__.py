"""What a search asks for, how well a text answers it, and where."""
