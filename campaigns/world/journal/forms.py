import json
import re
from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.engine.rulesets import Ruleset
from campaigns.engine.runner.fields import (
    Chips,
    ProseField,
    TickField,
    WritingField,
    holds_no_secret,
)
from campaigns.models.journal import Topic
from campaigns.world.journal.bringing import IncomingNote, entries_in
from campaigns.world.journal.reading import audience_label
from campaigns.world.journal.writing import NoteDraft
from rules import front_matter, limits
from rules.files.decoding import decode
from rules.front_matter import ALIASES, PICTURE, TAGS, Pair
from rules.secret_text import split

HEAD = (ALIASES, TAGS, PICTURE, "properties")
_PROPERTY = re.compile(r"((?:(?!%%)[^:]){1,100}):(?!//)(.*)")


class NoteForm(forms.Form):
    title = forms.CharField(max_length=100)
    # Its length is checked on saving, since a merge may add to it.
    text = WritingField(for_players=False, max_length=None, rows=8)
    topic = forms.ChoiceField(label="Kind", choices=Topic, widget=Chips)
    audience = forms.ChoiceField(label="Who can read it", widget=Chips)
    picture = forms.CharField(required=False, max_length=300, validators=[holds_no_secret])
    aliases = ProseField(label="Also known as", rows=2, help_text="One name to a line.")
    tags = forms.CharField(
        required=False, validators=[holds_no_secret], help_text="With commas between them."
    )
    parent = forms.CharField(
        label="Inside",
        required=False,
        widget=forms.TextInput({"data-names-box": "", "autocomplete": "off"}),
        help_text="The page that this one is part of, as an inn is of its town.",
    )
    properties = WritingField(for_players=False, max_length=None, rows=3)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    insist = TickField()

    def __init__(
        self, data: Any, *, audiences: list[str], ruleset: Ruleset, **options: Any
    ) -> None:
        super().__init__(data, **options)
        choices = [(each, audience_label(each, ruleset)) for each in audiences]
        self.fields["audience"].choices = choices  # type: ignore[attr-defined]
        self.fields["properties"].help_text = "One to a line, such as “Ruled by: @ and a name”."

    def clean_aliases(self) -> list[Pair]:
        return _names(ALIASES, self.cleaned_data[ALIASES].split("\n"))

    def clean_tags(self) -> list[Pair]:
        """A tag is one word, as it must be in a text and in Obsidian."""
        typed = re.split(r",|(?<!\S)#", self.cleaned_data[TAGS])
        return _names(TAGS, ["-".join(each.split()) for each in typed])

    def clean_picture(self) -> list[Pair]:
        name = " ".join(self.cleaned_data[PICTURE].split()).removeprefix("!").strip("[]")
        return [(PICTURE, f"![[{name}]]")] if name else []

    def clean_properties(self) -> list[Pair]:
        pairs = []
        for line in filter(None, map(str.strip, self.cleaned_data["properties"].split("\n"))):
            if not (found := _PROPERTY.fullmatch(line)):
                raise forms.ValidationError(
                    f"“{line[:40]}” needs a name, a colon and a value. "
                    "A %%secret%% can go in the value."
                )
            if any(each.block for each in split(found[2])[1]):
                raise forms.ValidationError(
                    f"“{line[:40]}” would not stay secret. In a value, write it %%like this%%."
                )
            pairs.append((found[1].strip(), found[2].strip()))
        return pairs

    def clean_seen(self) -> NoteDraft | None:
        if not self.cleaned_data["seen"]:
            return None
        try:
            values = json.loads(self.cleaned_data["seen"])
            return NoteDraft(**{name: _storable(str(value)) for name, value in values.items()})
        except (AttributeError, TypeError, ValueError, RecursionError):
            raise forms.ValidationError(
                "This form is damaged. Copy your text and reload."
            ) from None

    def clean(self) -> None:
        for error in self.errors.pop("seen", ()):  # It has no visible field to sit beside.
            self.add_error(None, str(error))

    def choices(self) -> list[forms.BoundField]:
        return [self["topic"], self["audience"]]

    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in (PICTURE, ALIASES, TAGS, "parent", "properties")]

    def has_details(self) -> bool:
        return any(field.value() or field.errors for field in self.details())

    @property
    def draft(self) -> NoteDraft:
        """A box that was not sent keeps what the editor opened with."""
        values, seen = self.cleaned_data, self.cleaned_data["seen"] or NoteDraft("", "", "", "")
        old, before = front_matter.split(seen.text)[0], values_of(seen, None)
        typed = {name: self.data.get(name, before[name]).replace("\r\n", "\n") for name in HEAD}
        if any(typed[name] != before[name] for name in HEAD):
            old = [pair for name in HEAD for pair in self._pairs(name, old)]
        pasted, body = front_matter.split(values["text"])
        text = front_matter.join([*old, *pasted], body)
        parent = values["parent"] if "parent" in self.data else seen.parent
        return NoteDraft(values["title"], values["topic"], values["audience"], text, parent)

    def _pairs(self, name: str, old: list[Pair]) -> list[Pair]:
        if name in self.data:
            return list(self.cleaned_data[name])
        if name in front_matter.RESERVED:
            return [pair for pair in old if pair[0] == name]
        return front_matter.properties(old)

    def show(self, draft: NoteDraft, seen: NoteDraft | None) -> None:
        """Draw a refused form again with these values."""
        self.data = values_of(draft, seen)


class BringForm(forms.Form):
    file = forms.FileField(label="Your download", widget=forms.FileInput({"accept": ".txt"}))

    def clean_file(self) -> list[IncomingNote]:
        file = self.cleaned_data["file"]
        if file.size > limits.FORM_BYTES:
            raise forms.ValidationError(f"That is over {limits.megabytes(limits.FORM_BYTES)}.")
        try:
            return entries_in(decode(file.read()).source)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def _storable(text: str) -> str:
    """JSON can spell a NUL or half of a surrogate pair, which no database takes."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _names(key: str, typed: list[str]) -> list[Pair]:
    names = dict.fromkeys(filter(None, (" ".join(each.split()) for each in typed)))
    for name in names:
        if len(name) > limits.PAGE_NAME:
            raise forms.ValidationError(f"“{name[:40]}…” is over {limits.PAGE_NAME} characters.")
        if "[[" in name:
            raise forms.ValidationError(f"“{name}” is a link. Put links among the properties.")
    return [(key, name) for name in names]


def values_of(draft: NoteDraft, seen: NoteDraft | None) -> dict[str, str]:
    """The front matter is spread over boxes of its own."""
    pairs, body = front_matter.split(draft.text)
    return asdict(draft) | {
        "text": body,
        ALIASES: "\n".join(front_matter.values(pairs, ALIASES)),
        TAGS: ", ".join(front_matter.values(pairs, TAGS)),
        PICTURE: next(iter(front_matter.values(pairs, PICTURE)), ""),
        "properties": front_matter.as_lines(front_matter.properties(pairs)),
        "seen": json.dumps(asdict(seen), ensure_ascii=False) if seen else "",
    }
