"""Why a command did nothing. Each message is written for the person who asked."""


class Refusal(Exception):
    status = 422


class Forbidden(Refusal):
    """Permissions are hard: nobody overrules them."""

    status = 403


class Stale(Refusal):
    """The card, Scene or turn that was aimed at has moved on."""

    status = 409


class NotAForm(Refusal):
    """The body is not a form, so its fields would be ignored, even `secret`."""

    status = 415


class AgainstTheRules(Refusal):
    """Game rules are soft: a Director may do it anyway."""
