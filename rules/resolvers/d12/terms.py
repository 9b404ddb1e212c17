"""The book's terms, and the numbers that we add to it."""

from enum import IntEnum

from rules.resolvers.terms import Term

# Our rulings. A campaign's house rules may change the first two.
UNARMED_PRESENCE = 1
HARM_LIMIT = 12
WEAKNESS_PENALTY = 2
STARTING_SKILLS = 3
STARTING_TACTICS = 3
STARTING_BONUS_TACTICS = 1  # Among the starting Tactics.


class Phase(Term):
    CALM = "calm", "Calm"
    TENSION = "tension", "Tension"
    BATTLE = "battle", "Battle"


class Difficulty(IntEnum):
    """Each value is its target."""

    TRIVIAL = 3
    HUMAN_LIMITS = 6
    EXCEPTIONAL = 9
    NIGH_INCONCEIVABLE = 12

    @property
    def label(self) -> str:
        return self.name.replace("NIGH_", "nigh-").replace("_", " ").capitalize()


class Reach(Term):
    ZONE = "zone", "My Zone"
    LINKED = "linked", "My Zone or a linked one"
    ANYWHERE = "anywhere", "Any Zone"


class Aim(Term):
    """Who the targets of a Tactic are. All of them must be within its reach."""

    SELF = "self", "Me"
    ALLY = "ally", "Me or one ally"
    ENEMY = "enemy", "One enemy"
    ALL_ALLIES = "all_allies", "Me and every ally in reach"
    ALL_ENEMIES = "all_enemies", "Every enemy in reach"

    @property
    def is_chosen(self) -> bool:
        return self in (Aim.ALLY, Aim.ENEMY)

    @property
    def is_hostile(self) -> bool:
        return self in (Aim.ENEMY, Aim.ALL_ENEMIES)


class Spread(Term):
    """Whom an NPC's Attack falls on, among the enemies within its reach."""

    ONE = "one", "One enemy"
    EACH = "each", "Each enemy"
