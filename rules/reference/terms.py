"""The terms in each ruleset's TOML file, and finding one by any of its names."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.utils.safestring import SafeString
from django.utils.text import slugify

from rules.markdown import render_markdown
from rules.rulesets import RulesetKey


@dataclass(frozen=True)
class ReferenceTerm:
    ruleset: RulesetKey
    name: str
    text: str = ""
    ruling: str = ""
    also: Sequence[str] = ()

    @property
    def anchor(self) -> str:
        return slugify(self.name)

    @cached_property
    def text_html(self) -> SafeString:
        return _linked(self.text, self.ruleset)

    @cached_property
    def ruling_html(self) -> SafeString:
        return _linked(self.ruling, self.ruleset)


@dataclass(frozen=True)
class HouseRule:
    term: ReferenceTerm
    text: str


@cache
def chapters(ruleset: RulesetKey) -> dict[str, list[ReferenceTerm]]:
    path = Path(__file__).with_name(f"{ruleset.value}.toml")
    source = tomllib.loads(path.read_text(encoding="utf-8"))
    return {
        title: [ReferenceTerm(ruleset, name, **parts) for name, parts in terms.items()]
        for title, terms in source.items()
    }


@cache
def glossary(ruleset: RulesetKey) -> list[tuple[str, ReferenceTerm]]:
    """Every name, in alphabetical order, with the term that explains it."""
    terms = (term for terms in chapters(ruleset).values() for term in terms)
    names = ((name, term) for term in terms for name in (term.name, *term.also))
    return sorted(names, key=lambda pair: pair[0].lower())


@cache
def find(name: str, ruleset: RulesetKey) -> ReferenceTerm:
    """In any letter case, singular or plural."""
    terms = {known.lower(): term for known, term in glossary(ruleset)}
    wanted = name.lower()
    for form in (
        wanted,
        wanted.removesuffix("s"),
        wanted.removesuffix("es"),
        re.sub("ies$", "y", wanted),
    ):
        if form in terms:
            return terms[form]
    raise LookupError(f"The rules reference has no term “{name}”.")


def _linked(text: str, ruleset: RulesetKey) -> SafeString:
    linked = re.sub(r"\[(.+?)]", lambda m: f"{m[0]}(#{find(m[1], ruleset).anchor})", text)
    return render_markdown(linked)
