"""A page's text and mentions as they will be stored, worked out before the lock is taken."""

import re
from dataclasses import replace

from campaigns.models import Attachment, CastMember, Mention, Note
from campaigns.world.journal.indexing import Named
from campaigns.world.journal.linking import SERIES, series_of
from campaigns.world.journal.mentions import Names, Subject, public_name
from campaigns.world.journal.secrets import Body
from campaigns.world.journal.stored_links import STORED, numbers_in
from rules.secret_text import split

# What a mention leads to. Words lead nowhere yet.
Target = Subject | Attachment | str


class Composer:
    """Numbers a page's mentions as the editor would, and keeps the numbers that it has already.

    So its versions still read as they did, and a secret that was revealed is the same secret.
    """

    def __init__(self, names: Names, note: Note, known: list[Mention]) -> None:
        self._seat_id, self._note = names.viewer.seat_id, note
        self._secret_series = series_of(names)
        self._numbers = {(each.number // SERIES, _sign(each)): each.number for each in known}
        self._last = {each.number // SERIES: each.number for each in known}
        # By number: those that need a row, and all that the text has.
        self.added: dict[int, Target] = {}
        self.used: dict[int, Target] = {}

    def body(self, text: str, targets: list[Target]) -> Body:
        """In the text, `[[#3]]` stands for `targets[3]`."""
        in_secret = numbers_in(each.text for each in split(text)[1])

        def renumbered(found: re.Match[str]) -> str:
            at = int(found[1])
            number = self._number(targets[at], self._secret_series if at in in_secret else 0)
            self.used[number] = targets[at]
            return f"[[#{number}{found[0][len(found[1]) + 3 :]}"

        text, secrets = split(STORED.sub(renumbered, text))
        before = Body.of(self._note).secrets if self._note.pk else ()
        authors = {each.core: each.author for each in before}
        signed = (replace(each, author=authors.get(each.core, self._seat_id)) for each in secrets)
        return Body(text, tuple(signed))

    @property
    def named(self) -> dict[str, Named]:
        return {
            str(number): Named("", each.picture)
            if isinstance(each, Attachment)
            else Named(columns_for(each)[-1], "")
            for number, each in self.used.items()
        }

    def _number(self, target: Target, series: int) -> int:
        if (key := (series, _sign_of(target))) not in self._numbers:
            self._last[series] = self._numbers[key] = self._last.get(series, series * SERIES) + 1
            self.added[self._numbers[key]] = target
        return self._numbers[key]


def columns_for(target: Target) -> tuple[int | None, int | None, int | None, str]:
    """A Mention's member, target, attachment and words."""
    if isinstance(target, str):
        return None, None, None, target
    if isinstance(target, Attachment):
        return None, None, target.pk, ""
    if isinstance(target, CastMember):
        return target.pk, None, None, public_name(target)
    return None, target.pk, None, public_name(target)


def _sign(mention: Mention) -> object:
    return mention.member_id, mention.target_id, mention.attachment_id, mention.words


def _sign_of(target: Target) -> object:
    return columns_for(target) if isinstance(target, str) or target.pk else id(target)
