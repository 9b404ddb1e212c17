from typing import Any

from django import forms
from django.contrib.auth import forms as auth

from campaigns.tables.seats.forms import reword_password_fields
from proscenium.accounts.models import Link


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That user name and password do not match.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "User name"


class NewPasswordForm(auth.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reword_password_fields(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    pass


class InviteForm(forms.ModelForm):
    class Meta:
        model = Link
        fields = ["note"]
        labels = {"note": "Who is it for?"}
        help_texts = {"note": "Optional. Only you see it."}
