"""What a line of Three Phases can be marked as, with the history's name for each filter."""

from rules.resolvers.terms import Term


class Mark(Term):
    THREAT = "threat", "Consequences declared"
    AVERTED = "averted", "Consequences averted"
    SUFFERED = "suffered", "Consequences suffered"
    OUT = "out", "Put Out"
    WEAKNESS = "weakness", "Weaknesses"
    PREVENTED = "prevented", "Attacks prevented"
    GRANT = "grant", "Weapons, Skills and Tactics"
