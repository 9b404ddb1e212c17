"""What the reference shows, on the public page and at a table."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.reference.terms import chapters, glossary
from rules.rulesets import FIRST_RULESET, RulesetKey, from_each

_WORKED_OUT = from_each("rules.reference.{key}", "context")


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("ruleset", FIRST_RULESET)
    if key not in RulesetKey.values:
        raise Http404
    context = reference_context(RulesetKey(key)) | {"games": list(RulesetKey)}
    return render(request, "rules/reference/page.html", context)


def reference_context(ruleset: RulesetKey) -> dict[str, Any]:
    """For `rules/reference/text.html`, which also shows `house_rules` if there are any."""
    return {
        "game": ruleset,
        "chapters": chapters(ruleset),
        "glossary": glossary(ruleset),
        "odds_table": f"rules/reference/{ruleset.value}/odds.html",
        **_WORKED_OUT[ruleset](),
    }
