"""The effect editor's requests. Neither view reads a Pack, so neither needs a sign-in."""

import json

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from rules.effect_editor.faults import explain
from rules.effect_editor.holders import HOLDERS
from rules.effect_editor.targets import usual_targets
from rules.resolvers import effects
from rules.resolvers.effects import EffectError, Holder, When


@require_safe
def vocabulary(request: HttpRequest) -> JsonResponse:
    holder = _holder(request)
    # The labels let a row that no longer fits its holder be shown as it was written.
    labels = {
        "when": {when.value: when.label for when in When},
        "do": {key: verb.label for key, verb in holder.verbs.items()},
    }
    offered = effects.vocabulary(holder) | {"usual_targets": usual_targets(holder)}
    return JsonResponse(offered | {"labels": labels, "most_rows": effects.MOST_ROWS})


@require_safe
def sentence(request: HttpRequest) -> JsonResponse:
    """Takes one `row`, and the `name` of whatever it refers to."""
    holder = _holder(request)
    try:
        data = json.loads(request.GET.get("row", ""))
    except (ValueError, RecursionError):
        data = None
    try:
        row = effects.load_row(data, holder)
    except EffectError as error:
        return JsonResponse({"fault": explain(error, data, holder), "part": error.part})
    name = request.GET.get("name")
    names = {each.uuid: name for each in effects.references([row]) if name}
    return JsonResponse({"sentence": effects.sentence(row, names)})


def _holder(request: HttpRequest) -> Holder:
    try:
        return HOLDERS[request.GET.get("holder", "")]
    except KeyError:
        raise Http404 from None
