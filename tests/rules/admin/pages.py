"""Filling in the admin's forms as a browser would."""

import json
from html import unescape
from uuid import uuid4

from django import forms

from rules.admin.categories import admin_url


def text(response):
    return unescape(response.content.decode())


def filled(form, **changes):
    """What the form would post untouched, and then the changes."""
    values = {field.name: field.value() for field in form} | changes
    return {
        form.add_prefix(name): json.dumps(value) if isinstance(value, dict) else value
        for name, value in values.items()
        if value is not None and value is not False
    }


def page_of(entry):
    return admin_url(type(entry), "change", entry.pk)


def save(client, url, /, **changes):
    return client.post(url, typed(client.get(url), **changes))


def typed(page, /, **changes):
    """What a page would post.

    `skills=` changes a Method's saved Skills, by name, and `new_skills=` adds some. So too for an
    NPC's `attacks` and `weaknesses`. A new row may be given its `key`.
    """
    context, data = page.context, {}
    for inline in context["inline_admin_formsets"]:
        formset = inline.formset
        saved, new = changes.pop(formset.prefix, {}), changes.pop(f"new_{formset.prefix}", ())
        for form in formset.forms:
            data |= filled(form, **saved.get(form.instance.name, {}))
        for values in map(dict, new):
            blank = formset.empty_form
            blank.prefix = formset.add_prefix(values.pop("key", uuid4().hex))
            data |= filled(blank, **values)
    return data | filled(context["adminform"].form, **changes)


def errors(response):
    """By field, with a row named by its place on the page. Empty once saved."""
    if response.status_code == 302:
        return {}
    pages, found = {"": response.context["adminform"].form}, {}
    for inline in response.context["inline_admin_formsets"]:
        formset = inline.formset
        for index, form in enumerate(formset.forms):
            if not form.is_removed:
                pages[f"{formset.prefix}-{index}-"] = form
        if whole := formset.non_form_errors():
            found[formset.prefix] = list(whole)
    for place, form in pages.items():
        for name, messages in form.errors.items():
            found["" if name == forms.forms.NON_FIELD_ERRORS else place + name] = list(messages)
    assert all(message in text(response) for each in found.values() for message in each)
    return found
