"""Saving and binning notes. These are not commands: even an empty Event would betray a note."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from django.utils import timezone

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.acting import off_the_record
from campaigns.engine.runner.refusals import AgainstTheRules, Forbidden, Refusal, Stale
from campaigns.engine.state import TableState
from campaigns.models import Note, Seat
from campaigns.models.journal import Audience
from campaigns.world.journal.discretion import Discretion
from campaigns.world.journal.indexing import reindex
from campaigns.world.journal.linking import Linker, adopt_loose_mentions
from campaigns.world.journal.mentions import Names, is_secret
from campaigns.world.journal.merging import merge
from campaigns.world.journal.owners import give_page
from campaigns.world.journal.reading import audience_label, audiences_for, may_manage, readable
from campaigns.world.journal.secrets import Body, text_for
from campaigns.world.journal.steady import count_an_edit
from campaigns.world.journal.tree import parent_for
from rules import limits
from rules.markdown.code import not_links
from rules.secret_text import split
from rules.text import fold


@dataclass(frozen=True)
class NoteDraft:
    """A note as its editor holds it."""

    title: str
    topic: str
    audience: str
    text: str
    # The label of the page that it is inside, if the writer knows of one.
    parent: str = ""

    @classmethod
    def of(cls, note: Note, names: Names) -> "NoteDraft":
        text = names.as_typed(text_for(names.viewer, note), note.mentions.all())
        parent = names.note(note.parent_id)
        owner = names.one(note)
        # A shared page must not take the true name of someone whom the Players know apart from it.
        title = note.title if is_secret(owner) else names.name(owner)
        return cls(title, note.topic, note.audience, text, names.label(parent) if parent else "")


class EditConflict(Stale):
    """Someone else saved first. `merged` holds both people's work, over the note as it is `now`."""

    def __init__(self, reason: str, merged: NoteDraft, now: NoteDraft) -> None:
        super().__init__(reason)
        self.merged, self.now = merged, now


class NoteGone(Stale):
    def __init__(self) -> None:
        super().__init__(
            "That page was binned or hidden meanwhile. Save to keep yours as a new one."
        )


@contextmanager
def locked_journal(seat: Seat) -> Iterator[Names]:
    with off_the_record(seat) as (campaign, seat):
        yield Names(TableState(campaign), Viewer.of(seat))
        count_an_edit(campaign.pk)


def read_ahead(draft: NoteDraft) -> None:
    """Parse it before the table is locked. The Linker then finds the result in a cache."""
    if len(draft.text) <= limits.PAGE:
        not_links(split(draft.text)[0])


def add_note(*, seat: Seat, draft: NoteDraft, insist: bool = False, member_id: int = 0) -> Note:
    """With `member_id`, it is that Character's page."""
    read_ahead(draft)
    with locked_journal(seat) as names:
        mine = readable(names.table_id, names.viewer).filter(author=seat, binned=False)
        for twin in mine.filter(title=draft.title, topic=draft.topic, audience=draft.audience):
            if _is_sent_again(NoteDraft.of(twin, names), draft) and member_id in (
                0,
                twin.member_id,
            ):
                return twin  # The same form, sent twice.
        note = Note.objects.create(
            campaign_id=names.table_id, author=seat, editor=seat, audience=Audience.PRIVATE
        )
        _write(names, note, draft, insist=insist)
        if member_id and note.audience != Audience.PRIVATE:
            give_page(names, note, member_id)
        return note


def _is_sent_again(saved: NoteDraft, sent: NoteDraft) -> bool:
    return (fold(saved.text), fold(saved.parent)) == (fold(sent.text), fold(sent.parent))


def edit_note(
    *, seat: Seat, note_id: int, draft: NoteDraft, seen: NoteDraft, insist: bool = False
) -> Note:
    """`seen` is what the editor opened with. Changes made since are kept beside theirs."""
    read_ahead(draft)
    with locked_journal(seat) as names:
        note = readable(names.table_id, names.viewer).filter(pk=note_id, binned=False).first()
        if note is None:
            raise NoteGone
        now = NoteDraft.of(note, names)
        _write(names, note, _merged(names, seen, draft, now), insist=insist)
        return note


def _merged(names: Names, seen: NoteDraft, mine: NoteDraft, now: NoteDraft) -> NoteDraft:
    text, clashed = merge(seen.text, mine.text, now.text)
    changed = {name: value for name, value in asdict(mine).items() if value != getattr(seen, name)}
    merged = replace(now, **changed | {"text": text})
    newly_shared = merged.audience == Audience.SHARED and now.audience != Audience.SHARED
    reasons = []
    if clashed:
        reasons.append("Someone changed the same lines. Both versions are below, theirs first.")
    if text != mine.text and _bares_a_secret(text, mine.text, now.text):
        reasons.append("Someone changed a secret, and some of it would now be in the open.")
    for name in ("title", "topic"):
        if name in changed and getattr(now, name) not in (getattr(seen, name), changed[name]):
            reasons.append(f"Someone changed the {name} to “{getattr(now, name)}”.")
    if now.audience not in (seen.audience, mine.audience):
        label = audience_label(now.audience, names.state.ruleset)
        reasons.append(f"Someone changed who can read it to “{label}”.")
    elif newly_shared and now.text not in (seen.text, mine.text):
        reasons.append("Someone added to it, and you would be sharing their words too.")
    if reasons:
        raise EditConflict(f"{' '.join(reasons)} Check it, then save again.", merged, now)
    return merged


def _bares_a_secret(merged: str, *edits: str) -> bool:
    """Whether a line is exposed, as when one edit adds to a secret that the other removes."""
    in_the_open = {line for text in edits for line in split(text)[0].splitlines()}
    return any(line.strip() for line in set(split(merged)[0].splitlines()) - in_the_open)


def _write(names: Names, note: Note, draft: NoteDraft, *, insist: bool) -> None:
    if draft.audience not in audiences_for(names.viewer, note):
        raise Forbidden("You cannot give the page those readers.")
    if len(draft.text) > limits.PAGE:
        raise Refusal(f"A page holds {limits.PAGE:,} characters, and this has {len(draft.text):,}.")
    discretion, before = Discretion(names, note), Body.of(note)
    values = asdict(draft) | Linker(names, note).store(draft.text).columns
    del values["parent"]
    values["parent_id"] = parent_for(names, note, draft.parent)
    if draft.audience == Audience.PRIVATE:
        values["member_id"] = None
    if values == {name: getattr(note, name) for name in values} | before.columns:
        return
    if note.title:
        kept = ("audience", "title", "editor_id", "saved_at")
        note.versions.create(**{name: getattr(note, name) for name in kept}, **before.columns)
    for name, value in values.items():
        setattr(note, name, value)
    note.editor_id, note.saved_at = names.viewer.seat_id, timezone.now()
    note.save()
    reindex([note])
    adopt_loose_mentions(note)
    if not insist and (warning := discretion.warning()):
        raise AgainstTheRules(warning)


def set_binned(*, seat: Seat, note_id: int, binned: bool) -> None:
    with locked_journal(seat) as names:
        note = readable(names.table_id, names.viewer).filter(pk=note_id).first()
        if note is None or not may_manage(names.viewer, note):
            raise Forbidden(f"Only its author or the {names.state.ruleset.director} can do that.")
        note.binned = binned
        note.save(update_fields=["binned"])
