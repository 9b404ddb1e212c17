"""Rows that are written on the page of their entry: Skills, Attacks and Weaknesses.

Django names a row's fields by its position, which shifts whenever a row is added or deleted. Here
they are named by a key: the row's uuid, which the page makes up for a new row. So a page that is
out of date, or is sent twice, still means the same rows.
"""

import json
import re
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.forms.models import BaseInlineFormSet
from django.http import HttpRequest, QueryDict
from django.utils.functional import cached_property

from rules.admin.base import may_change
from rules.admin.entries import offer
from rules.admin.forms import EntryForm, form_field


def posted_keys(data: QueryDict, prefix: str) -> list[str]:
    """In the page's order."""
    matches = (re.match(rf"{prefix}-(\w+)-", name) for name in data)
    return list(dict.fromkeys(match[1] for match in matches if match))


class RowForm(EntryForm):
    @property
    def key(self) -> str:
        return str(self.prefix).rpartition("-")[2]

    @property
    def is_removed(self) -> bool:
        return bool(getattr(self, "cleaned_data", {}).get("DELETE"))

    def merge(self) -> None:
        # Only a row that was saved when the page opened has anything in `opened`.
        if self.cleaned_data.get("opened") and not self.instance.pk:
            self._deleted_elsewhere()
        super().merge()

    def _deleted_elsewhere(self) -> None:
        if self.is_removed or self.is_as_opened():
            self.cleaned_data["DELETE"] = True
            self.repost("DELETE", "on")
            return
        kind = self.instance._meta.verbose_name
        advice = f"Save again to bring it back, or tick “Delete this {kind}”."
        self.add_error(None, f"This {kind} was deleted elsewhere. {advice}")
        self.repost("opened", "{}")


class RowFormSet(BaseInlineFormSet):
    """Every saved row, whether or not the page knew of it, and then the page's new rows."""

    form: Any
    data: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        saved = {row.uuid.hex: row for row in self.get_queryset()}
        posted = posted_keys(self.data, str(self.prefix))
        self.keys = [*saved, *(key for key in posted if key not in saved)]
        if not self.is_bound:
            return
        # Django expects the page to say how many rows there are, and which are saved.
        self.data[f"{self.prefix}-INITIAL_FORMS"] = len(saved)
        self.data[f"{self.prefix}-TOTAL_FORMS"] = len(self.keys)
        for index, key in enumerate(self.keys):
            self.data[f"{self.add_prefix(index)}-id"] = saved[key].pk if key in saved else ""
            if key not in posted:
                self._post_as_saved(index, saved[key])

    def _post_as_saved(self, index: int, row: Any) -> None:
        form = self.form(instance=row, prefix=self.add_prefix(index), **self.get_form_kwargs(index))
        for field in form:
            value = field.value()
            values = value if isinstance(value, list) else [value]
            given = (each for each in values if each is not None and each is not False)
            texts = [json.dumps(each) if isinstance(each, dict) else str(each) for each in given]
            if texts:
                self.data.setlist(field.html_name, texts)

    def add_prefix(self, index: Any) -> str:
        return super().add_prefix(self.keys[index] if isinstance(index, int) else index)

    @cached_property
    def _free_uuids(self) -> dict[str, UUID]:
        """The new rows' keys that are free as uuids. A Skill moved to another Method holds one."""
        wanted = {}
        for key in self.keys[self.initial_form_count() :]:
            with suppress(ValueError):
                wanted[key] = UUID(key)
        rows = self.model._default_manager.filter(uuid__in=wanted.values())
        taken = set(rows.values_list("uuid", flat=True))
        return {key: uuid for key, uuid in wanted.items() if uuid.hex == key and uuid not in taken}

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        form.instance.uuid = self._free_uuids.get(form.key, form.instance.uuid)

    def kept(self) -> list[Any]:
        """The valid forms of the rows that are not being deleted."""
        return [form for form in self.forms if form.draft and not form.is_removed]


class RowInline(admin.StackedInline):
    extra = 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, formfield_callback=form_field, **kwargs)
        offer(formset.form, request, obj)
        return formset

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """`obj` is the entry."""
        return may_change(request, obj)

    has_change_permission = has_delete_permission = has_add_permission
