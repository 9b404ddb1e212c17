"""The closed lists that a row is made of, apart from its verb.

A ruleset is offered only those that its holders and verbs name.
"""

from rules.resolvers.terms import Term


class When(Term):
    ALWAYS = "always", "Always"
    WIELDED = "wielded", "While wielded"
    CARRIED = "carried", "While carried"
    ON_USE = "on_use", "On use"
    ON_SUCCESS = "on_success", "On a Success"
    ON_MISHAP = "on_mishap", "On a Mishap"
    AFTER_ROLL = "after_roll", "After I roll"
    I_HIT = "i_hit", "When my attack hits"
    ATTACKED = "attacked", "When an attack is declared against me"
    HIT = "hit", "When an attack hits me"
    MISSED = "missed", "When an attack misses me"
    DAMAGED = "damaged", "When I take Damage"
    DROPPED = "dropped", "When I am Dropped"
    ALLY_ATTACKED = "ally_attacked", "When an attack is declared against an ally"
    ALLY_HIT = "ally_hit", "When an attack hits an ally"
    ALLY_MISSED = "ally_missed", "When an attack misses an ally"
    ALLY_DAMAGED = "ally_damaged", "When an ally takes Damage"
    ALLY_DROPPED = "ally_dropped", "When an ally is Dropped"
    TURN_START = "turn_start", "At the start of my turn"
    REST = "rest", "After a Rest"
    RESPITE = "respite", "After a Respite"
    SAYS_SO = "says_so", "When I say so"
    EXPLOITED = "exploited", "When this Weakness is exploited"
    I_EXPLOIT = "i_exploit", "When I exploit a Weakness"


PASSIVE = frozenset({When.ALWAYS, When.WIELDED, When.CARRIED})
# These belong to one use of a Skill or item; Success and Mishap are those of its own roll.
USES = frozenset({When.ON_USE, When.ON_SUCCESS, When.ON_MISHAP})
RECOVERY = frozenset({When.REST, When.RESPITE})
ON_ME = frozenset({When.ATTACKED, When.HIT, When.MISSED, When.DAMAGED})
ON_ALLY = frozenset({When.ALLY_ATTACKED, When.ALLY_HIT, When.ALLY_MISSED, When.ALLY_DAMAGED})
# The attack is not settled yet, so a row can still change it.
MID_ATTACK = frozenset({When.ATTACKED, When.ALLY_ATTACKED, When.HIT, When.ALLY_HIT})


class To(Term):
    """Whom a row acts on. Allies and everyone leave out the row's holder."""

    SELF = "self", "Me"
    TARGETS = "targets", "Each target"
    ATTACKER = "attacker", "The attacker"
    ALLY = "ally", "That ally"
    ALLIES = "allies", "Each ally within…"
    ENEMIES = "enemies", "Each enemy within…"
    EVERYONE = "everyone", "Everyone else within…"
    COMPANIONS = "companions", "Each ally resting with me"
    THIS_ITEM = "this_item", "This item"
    ZONE_ALLIES = "zone_allies", "Each ally in my Zone"
    ZONE_ENEMIES = "zone_enemies", "Each enemy in my Zone"


AREAS = (To.ALLIES, To.ENEMIES, To.EVERYONE)
IN_MY_ZONE = frozenset({To.ZONE_ALLIES, To.ZONE_ENEMIES})


class Lasts(Term):
    """The turn is that of whoever caused the effect. A turn or fight ends with its Scene."""

    INSTANT = "instant", "An instant"
    NEXT_ROLL = "next_roll", "The next matching roll"
    NEXT_TURN = "next_turn", "Until my next turn"
    FIGHT = "fight", "For the fight"
    SCENE = "scene", "For the Scene"
    REST = "rest", "Until the next Rest"
    RESPITE = "respite", "Until the next Respite"
    REMOVED = "removed", "Until removed"
    BATTLE = "battle", "For the Battle"
    # Authors cannot pick these. An effect "until my next turn" that would end before it could count
    # becomes THROUGH, and then THIS_TURN once that turn begins.
    THROUGH = "through", "Until the end of my next turn"
    THIS_TURN = "this_turn", "Until the end of this turn"


BY_TURNS = frozenset({Lasts.NEXT_TURN, Lasts.THROUGH, Lasts.THIS_TURN})


class RollKind(Term):
    TALENT = "talent", "Talent roll"
    ATTACK = "attack", "Attack"
    BASIC_ATTACK = "basic_attack", "Basic Attack"
    CONTEST = "contest", "Contest"
    FATE = "fate", "Fate roll"

    def covers(self, other: "RollKind | None") -> bool:
        return self is other or (self is RollKind.ATTACK and other is RollKind.BASIC_ATTACK)


ATTACKS = (RollKind.ATTACK, RollKind.BASIC_ATTACK)
CHALLENGED = (RollKind.TALENT, *ATTACKS)
WITH_TALENT = (*CHALLENGED, RollKind.CONTEST)


class Ending(Term):
    SUCCESS = "success", "A Success or a Snag"
    MISHAP = "mishap", "A Mishap"
