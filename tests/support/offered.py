"""The rows that the effect editor offers, read from the description that it draws itself from."""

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
