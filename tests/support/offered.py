"""The rows that the effect editor offers, read from the description that it draws itself from."""

import random
from itertools import product

from rules.resolvers import effects


def offered(holder):
    """Each trigger, verb, target and duration of a holder, with the fields of that row by name."""
    described = effects.vocabulary(holder)
    for when in described["when"]:
        for do in when["do"]:
            fields = {(field := described["fields"][at])["name"]: field for at in do["fields"]}
            names = [name for name in ("to", "for") if name in fields]
            for values in product(*(options(fields[name]) for name in names)):
                chosen = dict(zip(names, values, strict=True))
                yield {"when": when["value"], "do": do["value"], **chosen}, fields


def options(field):
    return [value for value, _ in field["choices"]]


def covering(cases, parts):
    """Few cases that still show every value of `parts(case)`, the same ones on every run."""
    waiting = [(case, set(enumerate(parts(case)))) for case in cases]
    random.Random(0).shuffle(waiting)
    chosen, seen = [], set()
    for least in range(len(waiting[0][1]), 0, -1):
        for case, shows in waiting:
            if len(shows - seen) >= least:
                chosen.append(case)
                seen |= shows
    return chosen
