"""What importing a vault would do to a campaign as it stands. It writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable

from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.true_names import giveaway
from campaigns.models import Attachment, CastMember, Note
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal import attachments
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.secrets import Body
from campaigns.world.journal.stored_links import key_for, numbers_in
from campaigns.world.vault import digests
from campaigns.world.vault.file_names import stem_of
from campaigns.world.vault.gallery import Gallery
from campaigns.world.vault.matching import Matching, is_the_same_file, key_of
from campaigns.world.vault.pages import Page, Picture, Remark
from campaigns.world.vault.reading import Vault
from campaigns.world.vault.report import Question, Report
from rules.secret_text import split

Replaces = Callable[[Question], bool]


def standing(table_id: int) -> list[tuple]:
    """A plan holds while this is the same."""
    columns = ("pk", "saved_at", "audience", "binned", "parent", "member", "source_digest")
    cast = CastMember.objects.filter(campaign=table_id).order_by("pk")
    notes = Note.objects.filter(campaign=table_id).order_by("pk")
    return [*notes.values_list(*columns), *cast.values_list("pk", "hidden", "alias")]


class Plan:
    def __init__(self, names: Names, vault: Vault, gallery: Gallery, replaces: Replaces) -> None:
        self.names, self.vault, self.gallery = names, vault, gallery
        self.basis = standing(names.table_id)
        imported = Note.objects.filter(campaign=names.table_id).exclude(source="")
        in_reach = names.pages.in_bulk()
        known = list((in_reach | imported.in_bulk()).values())
        matching = Matching(names, vault.pages, known, gallery.has)
        # Every page of the vault that the campaign has, except in its bin or in private.
        self.notes: dict[Page, Note] = {}
        self.new: list[Page] = []
        self.changed: list[Page] = []
        # Those that lie elsewhere in the vault now, and whose words here stay.
        self.moved: list[Page] = []
        self.questions: list[Question] = []
        self.left: list[Page] = []
        for page in vault.pages:
            if (note := matching.found.get(page)) is None:
                self.new.append(page)
            elif note.binned or note.audience == Audience.PRIVATE:
                self.left.append(page)
            else:
                self.notes[page] = note
        for page, note in self.notes.items():
            if page not in matching.unchanged:
                self._update(page, note, replaces)
        self.owners: dict[Page, CastMember] = {}
        # Empty notes that an export wrote for Characters with no page.
        self.stand_ins: dict[Page, CastMember] = {}
        self._find_characters()
        self.elsewhere = self._found_elsewhere()

    @property
    def written(self) -> list[Page]:
        return [*self.new, *self.changed]

    @property
    def pictures(self) -> list[Picture]:
        """Those that the campaign does not have yet."""
        shown = dict.fromkeys(each for page in self.written for each in page.pictures)
        return [each for each in shown if not self.gallery.has(each)]

    def _update(self, page: Page, note: Note, replaces: Replaces) -> None:
        edited, shared = digests.is_edited(note), note.audience == Audience.SHARED
        if not page.path or ((edited or shared) and is_the_same_file(page, note)):
            if note.source and key_of(note) != page.key:
                self.moved.append(page)
            return
        if edited or shared:
            warning = self._warning(page, note) if shared else ""
            token = f"{note.pk}-{note.audience}-{digests.of_note(note)[:8]}-{bool(warning):d}"
            question = Question(token, note.pk, page.path, edited, shared, warning)
            if not replaces(question):
                self.questions.append(question)
                return
        self.changed.append(page)

    def _warning(self, page: Page, note: Note) -> str:
        text, state = split(page.text)[0], self.names.state
        targets = [page.targets[number] for number in numbers_in([text])]
        spelt = [each.name if isinstance(each, Picture) else each for each in targets]
        # A link to a page that is left alone becomes that page's name.
        spelt += [each.title for each in self.left if each in targets]
        words = [page.title, text, *(each for each in spelt if isinstance(each, str))]
        before = Names(state, AUDIENCE).as_typed(Body.of(note).text, note.mentions.all())
        return giveaway(state, "\n".join(words), before=f"{note.title}\n{before}")

    def _find_characters(self) -> None:
        """A new note is a Character's page if each is alone in bearing that name."""
        named: dict[str, list[CastMember]] = defaultdict(list)
        for member in self.names.members.values():
            named[key_for(self.names.name(member))].append(member)
        with_pages = Note.objects.filter(member__in=self.names.members)
        taken = set(with_pages.values_list("member", flat=True))
        parents = {page.parent for page in self.vault.pages}
        titles = Counter(key_for(page.title) for page in self.vault.pages if page.path)
        for page in self.new:
            members = named.get(key := key_for(page.title), [])
            if not (members and page.path and page.topic in (Topic.PERSON, Topic.OTHER)):
                continue
            if not (page.text or page.parent or page in parents):
                self.stand_ins[page] = members[0]
            elif len(members) == titles[key] == 1 and members[0].pk not in taken:
                self.owners[page] = members[0]
        self.new = [page for page in self.new if page not in self.stand_ins]

    def _found_elsewhere(self) -> dict[str, Subject | Attachment | None]:
        """What the campaign has under the names that the vault lacks."""
        wanted = {each for page in self.written for each in page.targets if isinstance(each, str)}
        self.names.expect(wanted)
        return {
            name: self.names.find(name)
            if stem_of(name) == name
            else attachments.called(self.names, name)
            for name in wanted
        }

    def report(self) -> Report:
        remarks = self.vault.remarks.listed()
        if self.left:
            remarks[Remark.LEFT.value] = [page.shown for page in self.left]
        if self.owners:
            remarks[Remark.OWNED.value] = [page.shown for page in self.owners]
        kept = len(self.changed) + len(self.questions)
        return Report(
            new=[page.shown for page in self.new],
            changed=[page.shown for page in self.changed],
            unchanged=len(self.notes) + len(self.stand_ins) - kept,
            pictures=sum(each not in self.gallery.broken for each in self.pictures),
            questions=self.questions,
            remarks=remarks,
        )
