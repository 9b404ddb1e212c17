"""The moments that a line can be marked as, with the history's name for each filter."""

from rules.resolvers.terms import Term


class Mark(Term):
    DROP = "drop", "Drops"
    DEATH = "death", "Deaths"
    BAGGAGE = "baggage", "Baggage"
    COMPLICATION = "complication", "Complications"
    THEATRICAL = "theatrical", "Theatrical rolls"
    TRADE = "trade", "Trades"
    UNLOCK = "unlock", "Unlocks"
    OUT = "out", "NPCs put Out"
    ITEM = "item", "Equipment"
    XP = "xp", "XP"
    RESPITE = "respite", "Respites"
