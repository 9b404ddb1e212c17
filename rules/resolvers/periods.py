"""What a use limit is counted over, in either ruleset."""

from rules.resolvers.terms import Term


class Period(Term):
    ROUND = "round", "Round"
    FIGHT = "fight", "Fight"
    SCENE = "scene", "Scene"
    REST = "rest", "Rest"
    RESPITE = "respite", "Respite"
