from django.db import models


class Policy(models.Model):
    """The owner's choices for the whole site: one row, or none while they are the defaults."""

    sign_up_open = models.BooleanField(default=False)
    # Set by a restore that kept the replaced site's revocations: when that site was last used.
    revocations_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(name="one_policy", condition=models.Q(id=1))]

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.first() or cls(pk=1)
