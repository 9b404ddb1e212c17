"""Which entries of a Pack name which."""

from collections.abc import Iterator

from rules.cards import for_cards
from rules.models import KINDS, REFERRED, Entry, Pack
from rules.models.d20 import Method, Skill
from rules.resolvers import effects


class Links:
    """A whole Pack, read once. Iterating gives each entry after those it has foreign keys to."""

    def __init__(self, pack: Pack) -> None:
        self._entries: dict[tuple[type[Entry], str], Entry] = {
            (model, str(entry.uuid)): entry
            for model in KINDS[pack.ruleset]
            for entry in for_cards(model._default_manager.filter(pack=pack))
        }

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def twin(self, entry: Entry) -> Entry | None:
        """This Pack's entry of the same kind and UUID."""
        return self._entries.get((type(entry), str(entry.uuid)))

    def parts(self, entry: Entry) -> list[Entry]:
        """A Method's Skills, which go wherever it goes."""
        if not isinstance(entry, Method):
            return []
        return [each for each in self if isinstance(each, Skill) and each.method_id == entry.pk]

    def in_fields(self, entry: Entry) -> Iterator[tuple[str, Entry]]:
        """The entries that its fields name, each with the field's label."""
        entry = self.twin(entry) or entry
        for field in entry._meta.fields:
            if isinstance(other := getattr(entry, field.name), Entry):
                yield str(field.verbose_name), other
        for many in entry._meta.many_to_many:
            yield from ((str(many.verbose_name), each) for each in getattr(entry, many.name).all())

    def in_effects(self, entry: Entry) -> Iterator[tuple[str, Entry]]:
        referred = REFERRED[entry.RULESET]
        for owner in (entry, *entry.parts()):
            for field, holder in owner.effect_holders().items():
                for each in effects.references(effects.load(getattr(owner, field), holder)):
                    if other := self._entries.get((referred[each.kind], each.uuid)):
                        yield f"Effect {each.row}" if owner is entry else owner.name, other

    def named_by(self, entry: Entry) -> list[tuple[str, Entry]]:
        return [*self.in_fields(entry), *self.in_effects(entry)]
