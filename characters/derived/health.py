from rules.resolvers.terms import Term


class Health(Term):
    """How a Character is doing, with no numbers: all that a Player learns of a closed NPC."""

    UNHURT = "unhurt", "Unhurt"
    HURT = "hurt", "Hurt"
    BADLY_HURT = "badly hurt", "Badly hurt"
    DROPPED = "dropped", "Dropped"
    OUT = "out", "Out"
    PERISHED = "perished", "Perished"
