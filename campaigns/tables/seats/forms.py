import re
import unicodedata
from typing import Any

from django import forms
from django.contrib.auth import get_user_model
from django.contrib.auth.forms import BaseUserCreationForm, UsernameField

from campaigns.tables.seats.links import new_token

LONGEST_NAME = 60
LINK = re.compile(r"/seat/([\w-]{1,64})", re.ASCII)
PASSWORD_HELP = "At least 8 characters, and not a common one. A few words work well."
# Characters that turn the text after them around, which would garble a whole line of the log.
_TURNING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class NameField(forms.CharField):
    """One line with single spaces. A name with no visible character counts as empty."""

    def __init__(self, label: str, *, help_text: str = "", **attrs: Any) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            max_length=LONGEST_NAME,
            widget=forms.TextInput({"autocomplete": "off"} | attrs),
            error_messages={"required": "Type a name."},
        )

    def to_python(self, value: Any) -> str:
        name = " ".join((super().to_python(value) or "").split())
        kinds = {unicodedata.category(char) for char in name}
        if "Cc" in kinds or _TURNING & set(map(unicodedata.bidirectional, name)):
            raise forms.ValidationError("A name cannot contain control characters.")
        # Cn is an emoji newer than Python's tables.
        return name if any(kind[0] in "LNPS" or kind == "Cn" for kind in kinds) else ""


class DoorForm(forms.Form):
    key = forms.CharField(required=False, initial=new_token, widget=forms.HiddenInput)

    def clean_key(self) -> str:
        # The seat's link is derived from the key, so one that could be guessed is not used.
        key: str = self.cleaned_data["key"]
        return key if len(key) >= len(new_token()) else new_token()


class JoinForm(DoorForm):
    name = NameField(
        "Your name",
        help_text="What the table calls you. Your Character gets a name later.",
        autofocus=True,
        autocomplete="given-name",
        enterkeyhint="go",
    )


class OldLinkForm(forms.Form):
    link = forms.RegexField(
        LINK,
        label="Your personal link",
        widget=forms.TextInput({"data-draft": "off"}),
        help_text="It still counts if the site's address has changed.",
        error_messages={"invalid": "That is not a personal link: one has /seat/ in it."},
    )

    @property
    def token(self) -> str:
        return str(LINK.findall(self.cleaned_data["link"])[0])


class ConfirmForm(forms.Form):
    code = forms.CharField(
        label="The number on their screen",
        widget=forms.TextInput(
            {"inputmode": "numeric", "autocomplete": "off", "autofocus": True, "data-draft": "off"}
        ),
    )


class RenameSeatForm(forms.Form):
    name = NameField("Your name at this table")


def reword_password_fields(password: forms.Field, again: forms.Field) -> None:
    password.help_text, again.help_text = PASSWORD_HELP, ""
    again.label = f"{password.label} again"


class AccountForm(BaseUserCreationForm):
    """The model refuses a user name that differs from another only in case."""

    class Meta:
        model = get_user_model()
        fields = ("username",)
        field_classes = {"username": UsernameField}
        labels = {"username": "User name"}
        help_texts = {"username": "Letters and digits, with no spaces. Case does not matter."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reword_password_fields(self.fields["password1"], self.fields["password2"])
        for name in ("password1", "password2"):
            self.fields[name].widget.render_value = True  # Kept if the user name is refused.
