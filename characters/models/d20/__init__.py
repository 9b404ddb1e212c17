"""What is stored about a Character at a Proscenium table, beyond its own columns."""

from characters.models.d20.baggage import Baggage
from characters.models.d20.possessions import Item, Prop, Tweak
from characters.models.d20.unlock import Unlock
