"""The lobby: the home page, and a campaign's life from its making to its deletion."""
