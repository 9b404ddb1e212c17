"""What an import would do, worked out and checked without writing, so that no table waits."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from rules.checks import Problem, check_entry, check_people, name_taken
from rules.checks.d20.tree import check_tree
from rules.files.contents import (
    Contents,
    Names,
    contents_of,
    everything,
    names_in,
    repointed,
    spelled,
)
from rules.files.documents import Document, Draft, FileError, kind_of
from rules.files.fields import fields_of, is_effects
from rules.files.matching import Index, match, near_misses
from rules.files.report import Difference, EntryChange, Report, difference
from rules.files.spreadsheets.blanks import fill_blanks
from rules.models import Entry, Pack, Part
from rules.models.d20 import Skill
from rules.resolvers import effects
from rules.resolvers.wording import counted


@dataclass
class Edit:
    draft: Draft
    entry: Entry
    old_name: str
    is_new: bool
    many: dict[str, list[Any]] = field(default_factory=dict)


@dataclass
class Plan:
    """It can be saved or rehearsed once, and only while the Pack has not changed."""

    document: Document
    report: Report
    contents: Contents
    edits: list[Edit]
    retiring: list[Entry]
    # A fault that the Pack had before, in an entry that is not edited, stops no import.
    old_faults: set[tuple[UUID, str]] = field(default_factory=set)

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Raise the problems that the file causes, each at its place in the file."""
        drafts = {(type(edit.entry), edit.entry.uuid): edit.draft for edit in self.edits}
        elsewhere = []
        for problem in problems:
            if draft := drafts.get((type(problem.entry), problem.entry.uuid)):
                draft.fault(problem.field, problem.message)
            elif _fault_key(problem) not in self.old_faults and not problem.entry.retired:
                elsewhere.append(f"The file would break {problem}")
        self.document.raise_faults(elsewhere)


def plan_import(*, document: Document, pack: Pack) -> Plan:
    """`pack` comes from `destination`."""
    if pack.is_starter:
        raise FileError(f"“{pack}” is a starter Pack, which cannot be changed.")
    return make_plan(document=document, pack=pack, checked=True)


def make_plan(*, document: Document, pack: Pack, checked: bool) -> Plan:
    """A starter Pack also retires whatever its file no longer has."""
    if pack.ruleset != document.ruleset:
        file = "A sheet" if document.is_sheet else "This file"
        raise FileError(
            f"{file} is for {document.ruleset.label}, and “{pack}” is for "
            f"{pack.get_ruleset_display()}. A Pack holds one ruleset, so choose another."
        )
    report = Report(pack, is_new=pack.pk is None, notes=list(document.notes))
    _note_details(pack, report)
    contents = contents_of(pack)
    matched = match(document, pack, contents)
    edits = _edits(document, matched, contents, report)
    report.notes += near_misses(matched, contents)
    retiring = _handle_absent(document, matched, contents, report)
    plan = Plan(document, report, contents, edits, retiring)
    if checked and edits:
        _check_each(plan)
        document.raise_faults()
        if not report.is_new:
            plan.old_faults = set(map(_fault_key, (*check_people(pack), *check_tree(pack))))
        plan.refuse(check_tree(pack, _prerequisites(plan)))
    document.raise_faults()
    return plan


def _note_details(pack: Pack, report: Report) -> None:
    saved = Pack.objects.filter(pk=pack.pk).first() or pack
    differences = tuple(
        difference(Pack._meta.get_field(name), getattr(saved, name), getattr(pack, name))
        for name in ("name", "description")
        if getattr(saved, name) != getattr(pack, name)
    )
    if differences:
        report.changed.append(EntryChange("Pack", pack.name, differences))


def _edits(
    document: Document, matched: dict[Draft, Entry], contents: Contents, report: Report
) -> list[Edit]:
    """Fill in every entry, unsaved, and keep those that are new or differ."""
    edits = [Edit(draft, entry, entry.name, entry.pk is None) for draft, entry in matched.items()]
    for edit in edits:
        if edit.draft.uuid or not document.is_sheet:
            edit.entry.name = edit.draft.name
    names = names_in(contents)
    indexes = {model: Index(model, entries) for model, entries in contents.items()}
    for draft, entry in matched.items():
        if draft.uuid:  # The file may name it by a UUID that it does not have here.
            indexes[draft.model].by_uuid[str(draft.uuid)] = entry
    kept = []
    for edit in edits:
        old = copy(edit.entry)
        old.name = edit.old_name
        _fill(edit, indexes)
        if document.is_sheet:
            report.notes += fill_blanks(edit.draft, edit.entry, old.description)
        differences = _differences(old, edit, names)
        if edit.is_new or differences:
            change = EntryChange(kind_of(edit.draft.model), edit.entry.name, differences)
            (report.added if edit.is_new else report.changed).append(change)
            kept.append(edit)
        elif not edit.draft.implied:
            report.unchanged += 1
    return kept


def _differences(old: Entry, edit: Edit, names: Names) -> tuple[Difference, ...]:
    """Compared as a file has them, since two effects may read alike. Reported in sentences."""
    before, after = spelled(old, names), spelled(edit.entry, names, edit.many)
    changed = [name for name in after if before[name] != after[name]]
    if not changed:
        return ()
    before = spelled(old, names, sentences=True)
    after = spelled(edit.entry, names, edit.many, sentences=True)
    fields = fields_of(edit.draft.model)
    return tuple(difference(fields[name], before[name], after[name]) for name in changed)


def _fill(edit: Edit, indexes: dict[type[Entry], Index]) -> None:
    for name, value in edit.draft.values.items():
        model_field = fields_of(edit.draft.model)[name]
        try:
            if model_field.many_to_many:
                found = (indexes[model_field.related_model].get(each) for each in value)
                edit.many[name] = list({each.uuid: each for each in found}.values())
            elif model_field.one_to_many:
                edit.many[name] = [_part(model_field, edit.entry, each, indexes) for each in value]
            elif model_field.is_relation:
                if not (value or model_field.null):
                    raise ValueError(f"It needs a {model_field.verbose_name}.")
                setattr(
                    edit.entry,
                    name,
                    indexes[model_field.related_model].get(value) if value else None,
                )
            elif is_effects(model_field):
                setattr(edit.entry, name, _stored(value, edit.entry, name, indexes))
            elif name != "name":
                setattr(edit.entry, name, value)
        except ValueError as error:
            edit.draft.fault(name, str(error))


def _part(
    relation: Any, whole: Entry, values: dict[str, Any], indexes: dict[type[Entry], Index]
) -> Part:
    part: Part = relation.related_model(**values, **{relation.field.name: whole})
    try:
        part.effects = _stored(values["effects"], part, "effects", indexes)
    except ValueError as error:
        raise ValueError(f"{part._meta.verbose_name} “{part}”, effects: {error}") from None
    return part


def _stored(
    rows: list[Any], owner: Entry | Part, name: str, indexes: dict[type[Entry], Index]
) -> dict[str, Any]:
    """The effects of one field, with UUIDs in place of the names in them."""
    rows = repointed(rows, owner, name, lambda model, each: str(indexes[model].get(each).uuid))
    return effects.dump(effects.load(effects.dump() | {"rows": rows}, owner.effect_holders()[name]))


def _handle_absent(
    document: Document, matched: dict[Draft, Entry], contents: Contents, report: Report
) -> list[Entry]:
    """For the Pack's entries that the file does not have. Returns those to retire."""
    named = {id(entry) for entry in matched.values()}
    rest = [each for each in everything(contents) if id(each) not in named and not each.retired]
    if report.pack.is_starter:
        for entry in rest:
            entry.retired = True
            retired = difference(entry._meta.get_field("retired"), False, True)
            report.changed.append(EntryChange(kind_of(type(entry)), entry.name, (retired,)))
        return rest
    if rest and not document.is_sheet:
        count = counted(len(rest), "entry", "entries")
        report.notes.append(f"Left as they are: {count} of the Pack that the file does not have.")
    return []


def _check_each(plan: Plan) -> None:
    names = Counter((type(entry), entry.name) for entry in everything(plan.contents))
    for edit in plan.edits:
        entry, unread = edit.entry, set(edit.draft.faults)
        unlinked: dict[str, Any] = {each.name: [] for each in entry._meta.many_to_many}
        parts = {name: edit.many.get(name, []) for name in entry.PARTS}
        if unread & parts.keys():  # One list cannot be checked without the other.
            parts = {name: [] for name in parts}
        for problem in check_entry(entry, unlinked | parts, references=False):
            if problem.field not in unread:
                edit.draft.fault(problem.field, problem.message)
        if names[type(entry), entry.name] > 1:
            edit.draft.fault("name", name_taken(entry, entry.name))


def _prerequisites(plan: Plan) -> list[tuple[Any, Any]]:
    """Every Skill as it will be, with those that it will require."""
    given = {id(edit.entry): edit.many.get("requires_skills") for edit in plan.edits}

    def required(skill: Any) -> Any:
        if (listed := given.get(id(skill))) is not None:
            return listed
        return skill.requires_skills.all() if skill.pk else ()

    return [(skill, required(skill)) for skill in plan.contents.get(Skill, ())]


def _fault_key(problem: Problem) -> tuple[UUID, str]:
    return problem.entry.uuid, problem.message
