"""What the forms of Three Phases entries add."""

from rules.admin.forms import EntryForm
from rules.resolvers.d12.terms import Aim, Spread


class D12Form(EntryForm):
    asked_if = {"reach": ("target", [each for each in (*Aim, *Spread) if each is not Aim.SELF])}
    usual = {
        "harm_limit": ("presence", {"": ""} | {str(each): max(each, 1) for each in range(100)})
    }
