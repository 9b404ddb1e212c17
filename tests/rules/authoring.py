"""Effects written as an author would store them, so that every test's rows pass validation."""

from rules.effect_editor.holders import HOLDERS
from rules.resolvers.effects import Source, load


def row(when, do, *, lasts=None, **fields):
    return {"when": when, "do": do, **fields, **({"for": lasts} if lasts else {})}


def stored(*rows):
    return {"version": 1, "rows": list(rows)}


def source(name, holder, *rows, **state):
    return Source(
        name.lower(), name, load(stored(*rows), HOLDERS[holder]), HOLDERS[holder], **state
    )
