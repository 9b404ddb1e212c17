"""Moving campaigns, and the checks that keep every id declared."""

import json
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db.models.signals import post_save

from campaigns.engine.portable.moving import moved
from campaigns.engine.portable.tables import held_in
from campaigns.models import Campaign, Seat
from campaigns.tables.seats.links import issue_link
from proscenium.campaign_files.exporting import export_campaign
from proscenium.campaign_files.importing import Import
from proscenium.raw_tables import set_last_id
from rules.codec import BadValue
from rules.files.starters import install_starter_packs
from tests.support.seats import Browser
from tests.support.table import Person, Table

# What `spread_ids` gives out, and nothing else at a table looks like.
SPREAD = re.compile(r"(?<![\w.+-])73\d{7}(?![\w-])")


def spread_ids():
    """Give each kind of row a range of its own, so that an id is known wherever it turns up."""
    for number, model in enumerate(apps.get_models(include_auto_created=True)):
        if model._meta.app_label == "rules":
            model._base_manager.all()._raw_delete("default")
        set_last_id(model, 730_000_000 + number * 50_000)
    install_starter_packs(checked=False)


def exported(table, seat=None, **options):
    seats = Seat.objects.filter(campaign_id=table.id, is_director=True, removed=False)
    export_campaign(director=seat or seats.earliest("pk"), file=(file := BytesIO()), **options)
    return file.getvalue()


def parts(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def text_of(content):
    return "".join(v.decode() for name, v in parts(content).items() if "pictures/" not in name)


def zipped(members):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def rows_in(content, label):
    lines = parts(content).get(f"rows/{label}.jsonl", b"").splitlines()
    return [json.loads(line) for line in lines]


def with_rows(content, label, rows):
    members = parts(content)
    members[f"rows/{label}.jsonl"] = "".join(f"{json.dumps(row)}\n" for row in rows)
    manifest = json.loads(members["campaign.json"])
    manifest["rows"][label] = len(rows)
    return zipped(members | {"campaign.json": json.dumps(manifest)})


def with_values(content, label, number=1, **values):
    rows = rows_in(content, label)
    rows[number - 1] |= values
    return with_rows(content, label, rows)


def with_manifest(content, **values):
    members = parts(content)
    manifest = json.loads(members["campaign.json"]) | values
    return zipped(members | {"campaign.json": json.dumps(manifest)})


def new_director():
    users = get_user_model().objects
    return users.create_user(f"host-{users.count()}", password="a test password", is_staff=True)


class Returner(Person):
    """Someone who takes an existing seat by a fresh link."""

    def __init__(self, table, seat):
        self.table, self.seat, self.user, self.client = table, seat, seat.user, Browser()
        assert self.client.post(f"/seat/{issue_link(seat)}/").status_code == 302


class Seated(Table):
    """A campaign that is already there. `table.ana` is whoever sits as Ana."""

    def __init__(self, table_id):
        self.id, self.before = table_id, {}
        seats = Seat.objects.filter(campaign_id=table_id, removed=False).order_by("pk")
        self.people = [Returner(self, seat) for seat in seats]
        vars(self).update({person.seat.name.lower(): person for person in self.people})
        self.director = next(person for person in self.people if person.seat.is_director)


def imported(content, user=None):
    moving = Import(BytesIO(content), user or new_director())
    table = Seated(moving.run().campaign_id)
    table.notes = moving.notes
    return table


def check_moves(table):
    """Needs `spread_ids`. No id is left in the file, and it comes back the same. Gives the copy."""
    content = exported(table, with_private=True)
    for name, part in parts(content).items():
        if name.startswith("rows/"):
            assert not SPREAD.search(part.decode()), f"{name} holds an id that is not declared."
            assert not re.search(rb'[a-z]:-\d+["#:]', part), f"{name} names a row that is gone."
    copy = imported(content)
    assert parts(exported(copy, with_private=True)) == parts(content)
    return copy


class IdWatch:
    """Checks every row that a test saves against its types, so that a new id cannot go unseen."""

    # In JSON's text: a Source's key, or an id that `spread_ids` gave out.
    LIKE_AN_ID = re.compile(
        r'"(?!attack:|weakness:|innate:)[a-z][a-z0-9_]*:[1-9]\d*["#:]|\b73\d{7}\b'
    )
    ADVICE = "Give it its type, from campaigns/engine/marks.py or rules/typed_json.py."

    def __init__(self):
        self.rulesets, self.faults = {}, set()

    def __enter__(self):
        post_save.connect(self.saved)
        return self

    def __exit__(self, *error):
        post_save.disconnect(self.saved)

    def saved(self, sender, instance, **signal):
        if sender is Campaign:
            self.rulesets[instance.pk] = instance.ruleset
        self.row = vars(instance)
        self.ruleset = self.rulesets.get(self.row.get("campaign_id"))
        if "kind" in self.row and "facts" in self.row and not self.ruleset:
            self.ruleset = self.rulesets[instance.campaign_id] = instance.campaign.ruleset
        for name, kind in held_in(sender).items():
            if (value := self.row.get(name)) is not None:
                try:
                    self.check(kind, value)
                except BadValue as bad:
                    self.faults.add(f"{sender.__name__}: {bad.within(name)}. {self.ADVICE}")

    def check(self, kind, value):
        """Each id that is marked becomes 0, so any that is left was not marked."""
        if found := self.LIKE_AN_ID.search(json.dumps(moved(kind, value, self))):
            raise BadValue(f"holds {found[0]}, which looks like an id")

    def id(self, model, old):
        if SPREAD.fullmatch(str(old)):
            owner = apps.get_models(include_auto_created=True)[(old - 730_000_000) // 50_000]
            if owner is not model:
                raise BadValue(f"is declared as a {model.__name__}, and is a {owner.__name__}")
        return 0

    def picture(self, name):
        return name
