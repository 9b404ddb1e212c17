"""Asking the database how well each page might match, without reading any."""

from functools import cached_property

from django.db.models import Case, IntegerField, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import StrIndex
from django.db.models.lookups import LessThan

from campaigns.models import Mention, Note, NoteText, NoteVersion, Revelation
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.revelations import told_to
from campaigns.world.journal.searched_words import SECRETS_FOLLOW, flagged, spelt
from rules.search.query import Fit, Query, spaced
from rules.secret_text import Secret


class Narrowing:
    """It may rate a page too well, and never too badly."""

    def __init__(self, names: Names, query: Query) -> None:
        self.names, self.query = names, query

    @cached_property
    def best_fit(self) -> Subquery:
        """For a query of notes: a `Fit`, or null. Most texts are gone through only once."""
        fit = Case(
            When(~self._has_all(Fit.START), then=Fit.PART.value),
            When(self._has_all(Fit.WHOLE), then=Fit.WHOLE.value),
            default=Fit.START.value,
            output_field=IntegerField(),
        )
        texts = NoteText.objects.filter(self._has_all(Fit.PART), note=OuterRef("pk"))
        return Subquery(texts.values_list(fit))

    @cached_property
    def told(self) -> list[Revelation]:
        """A block that has changed since is no longer in the index, so these are read here."""
        return list(told_to(self.names.viewer).filter(note__campaign=self.names.table_id))

    def _has_all(self, fit: Fit) -> Q:
        return Q(*(self._has(term.needle(fit)) for term in self.query.terms))

    def _has(self, needle: str) -> Q:
        found = self._in_text(flagged(needle)) | self._in_a_link(needle)
        told = {pk for pk, words in self._told_words if needle in words}
        return found | Q(note__in=told) if told else found

    def _in_text(self, needle: str) -> Q:
        """A Player's search passes over the secrets, except where they may have written one."""
        found = Q(words__contains=needle)
        if self.names.viewer.is_director:
            return found
        seat = self.names.viewer.seat_id
        at, end = (StrIndex("words", Value(each)) for each in (needle, SECRETS_FOLLOW))
        edited = Note.objects.filter(editor=seat).values("pk")
        earlier = NoteVersion.objects.filter(editor=seat).values("note")
        told = {pk for pk, _ in self._told_words}
        mine = Q(note__in=edited.union(earlier)) | Q(note__in=told)
        return found & (Q(LessThan(at, end)) | mine)

    def _in_a_link(self, needle: str) -> Q:
        """The index lacks the present names of what is mentioned. A phrase may run into one."""
        pages, members = (
            {pk: name for pk, name in known.items() if _overlap(needle, name)}
            for known in (self._titles, self._member_names)
        )
        if not (pages or members):
            return Q()
        their_pages = Note.objects.filter(member__in=list(members)).values("pk")
        named = Q(target__in=list(pages)) | Q(member__in=list(members)) | Q(target__in=their_pages)
        linked = "".join([*pages.values(), *members.values()])
        rest = (Q(words__contains=word) for word in needle.split() if word not in linked)
        return Q(Q(note__in=Mention.objects.filter(named).values("note")), *rest)

    @cached_property
    def _titles(self) -> dict[int, str]:
        likely = Q(*(Q(sort_key__contains=word) for word in self.query.words), _connector=Q.OR)
        found = self.names.pages.filter(likely).values_list("pk", "sort_key")
        return {pk: spaced(title) for pk, title in found}

    @cached_property
    def _member_names(self) -> dict[int, str]:
        return {pk: spaced(self.names.name(each)) for pk, each in self.names.members.items()}

    @cached_property
    def _told_words(self) -> list[tuple[int, str]]:
        return [(each.note_id, spaced(spelt(Secret(0, each.text).words, {}))) for each in self.told]


def _overlap(needle: str, name: str) -> bool:
    """Whether one holds the other, or the name ends as the needle begins, or the reverse."""
    gaps = (at for at in range(1, len(needle) - 1) if needle[at] == " ")
    return needle in name or any(
        name in needle or name.endswith(needle[: at + 1]) or name.startswith(needle[at:])
        for at in gaps
    )
