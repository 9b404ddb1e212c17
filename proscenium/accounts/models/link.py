from django.conf import settings
from django.db import models


class Link(models.Model):
    """A one-time link. Only its hash is kept, and using it deletes the row."""

    class Purpose(models.TextChoices):
        OWNER = "owner"
        DIRECTOR = "director"
        RESET = "reset"

    purpose = models.CharField(max_length=10, choices=Purpose)
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    # Whose password it resets.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # Using it seals the person's seats, because the owner who made it could have used it too.
    seals = models.BooleanField(default=False)
    # Whom an invite is meant for, as a reminder to the owner.
    note = models.CharField(max_length=60, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="only_resets_have_a_user",
                condition=models.Q(purpose="reset", user__isnull=False)
                | (~models.Q(purpose="reset") & models.Q(user__isnull=True)),
            ),
        ]

    def __str__(self) -> str:
        if self.user:
            return f"Password reset for {self.user.username}"
        invite = f"{self.get_purpose_display()} invite"
        return f"{invite} for {self.note}" if self.note else invite
