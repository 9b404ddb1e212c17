import re
import unicodedata
from typing import ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower

NAME_TAKEN = "That name is taken. Choose another, or sign in if it is yours."


def name_key(name: str) -> str:
    """The same for all the spellings that sign in to one account."""
    return unicodedata.normalize("NFKC", name).strip().lower()


class UserManager(auth.UserManager["User"]):
    def accounts(self) -> models.QuerySet["User"]:
        """Everyone but the guests."""
        return self.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)

    def named(self, name: str) -> "User | None":
        # A pattern, because SQLite's `iexact` ignores the case of ASCII letters only.
        alike = self.filter(username__iregex=f"^{re.escape(name)}$").order_by("pk")
        return next((user for user in alike if name_key(user.username) == name_key(name)), None)

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist


class User(auth.AbstractUser):
    """Anyone with a seat or an account. Names keep their case, and are matched without it.

    The owner is the superuser. `is_staff` marks a Director: someone who may make campaigns and
    write Packs in the admin. A guest has no usable password and comes back by a seat link.
    """

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_user_per_name", violation_error_message=NAME_TAKEN
            ),
        ]

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    def clean(self) -> None:
        super().clean()
        if self.username and User.objects.named(self.username) not in (None, self):
            raise ValidationError({"username": NAME_TAKEN})
