"""Words for who may do what, which the route tests hold every route and command to."""

from dataclasses import dataclass

# What the four visitors meet. The Director is staff, and the outsider plays at another table.
VISITORS = ("Director", "Player", "outsider", "stranger")
IN, SIGN_IN, FORBIDDEN, NOT_FOUND, NOT_THAT_WAY = "let in", "sent to sign in", 403, 404, 405

ANYONE = (IN, IN, IN, IN)
SIGNED_IN = (IN, IN, IN, SIGN_IN)
STAFF = (IN, SIGN_IN, SIGN_IN, SIGN_IN)
OWNER = (FORBIDDEN, FORBIDDEN, FORBIDDEN, SIGN_IN)
SEATED = (IN, IN, NOT_FOUND, NOT_FOUND)
DIRECTORS = (IN, FORBIDDEN, NOT_FOUND, NOT_FOUND)


@dataclass
class Rule:
    get: tuple
    post: tuple
    query: str = ""


def both(who):
    return Rule(who, who)


def get(who):
    return Rule(who, wrong_method(who))


def post(who):
    return Rule(wrong_method(who), who)


def wrong_method(who):
    return tuple(NOT_THAT_WAY if meets == IN else meets for meets in who)
