"""People at a table, each with a browser of their own, playing over HTTP."""

import re
import uuid
from functools import cache
from html import unescape

from django.apps import apps
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY, get_user_model
from django.db import connection, transaction
from django.test import Client
from django.utils.html import strip_tags

from campaigns.engine.kinds import DECLARED
from campaigns.engine.lines import from_facts
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from campaigns.engine.state import TableState
from campaigns.engine.undo.actions import last_action
from campaigns.models import Campaign, Card, CastMember, Event, Note, Seat
from characters.models import Recorded
from proscenium.accounts.sessions import SessionStore


def words(html):
    """What a person would read, on one line."""
    return " ".join(unescape(strip_tags(re.sub(r">", "> ", html))).split())


@cache
def _snapshot_queries():
    """Compiled once: a snapshot is taken around every command of every test."""
    tables = [model for model in apps.get_models() if issubclass(model, Recorded)] + [Campaign]
    queries = {"revealed": Event.objects.filter(revealed=True).values_list("pk")}
    for model in tables:
        skipped = DECLARED[model].outside_undo
        columns = [field.attname for field in model._meta.fields if field.attname not in skipped]
        queries[model._meta.label] = model.objects.order_by("pk").values_list(*columns)
    return {label: str(rows.query) for label, rows in queries.items()}


def snapshot():
    """Every live game row, and the parts of other rows that undo must also put back."""
    queries = _snapshot_queries()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # In one round trip.
            results = cursor.execute("; ".join(queries.values())).results()
        else:
            results = map(cursor.execute, queries.values())
        return {label: result.fetchall() for label, result in zip(queries, results, strict=True)}


def _sendable(value):
    if isinstance(value, list):
        return [_sendable(each) for each in value]
    return getattr(value, "pk", value)


def sign_in(client, user):
    """The session that `force_login` gives, in two queries for its dozen."""
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session.create()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key


class Person:
    def __init__(self, table, name, *, is_director=False):
        self.table = table
        self.user = get_user_model().objects.create_user(
            f"{name.lower()}-{table.id}", password="a test password", is_staff=is_director
        )
        self.seat = Seat.objects.create(
            campaign_id=table.id, user=self.user, name=name, is_director=is_director
        )
        self.client = Client()
        sign_in(self.client, self.user)

    def get(self, path="", **query):
        return self.client.get(f"/tables/{self.table.id}/{path}", query)

    def html(self, path="", **query):
        response = self.get(path, **query)
        assert response.status_code == 200
        return response.content.decode()

    def reads(self, path="", **query):
        return words(self.html(path, **query))

    def receives(self):
        """All that the server will send this seat about the table."""
        members = CastMember.objects.filter(campaign_id=self.table.id)
        pages = ["", "cast/", "home/", "history/sessions/", "handouts/"]
        pages += ["journal/", "journal/download/"]
        pages += [f"cast/{member.pk}/{part}" for member in members for part in ("", "story/")]
        for number in range(self.table.campaign.session_number + 1):
            pages.append(f"history/sessions/{number}/?undone=on&unfold=on")
        for note in Note.objects.filter(campaign_id=self.table.id):
            pages += [f"journal/{note.pk}/{part}" for part in ("", "edit/", "versions/")]
        pages += [f"search/?q=e&in={each}" for each in ("world", "handouts", "threads", "notes")]
        pages += [f"do/{name}/" for name in COMMANDS.at(self.table.campaign)]
        sent = [self.get(page).content.decode() for page in pages]
        return "\n".join([*sent, self.html("stream/", after=0), self.chronicle()])

    def chronicle(self, path="history/chronicle.md", **query):
        response = self.get(path, **query)
        assert (response.status_code, response.streaming) == (200, True)
        return response.getvalue().decode()

    def post(self, command, /, headers=None, **data):
        data = {"key": uuid.uuid4().hex} | {name: _sendable(v) for name, v in data.items()}
        return self.client.post(f"/tables/{self.table.id}/do/{command}/", data, headers=headers)

    def do(self, command, /, **data):
        """Run a command that must succeed, and prove that undo would take it back exactly."""
        self.table.before[self.table.campaign.sequence + 1] = snapshot()
        response = self.post(command, **data)
        assert response.status_code == 204, response.content.decode()
        campaign = self.table.campaign
        event = campaign.events.get(sequence=response["Proscenium-Sequence"])
        if event.can_be_taken_back and event.sequence == campaign.sequence:
            self.table.check_undo()
        return event

    def refused(self, command, /, status=422, **data):
        """Run a command that must be refused at no cost, and return the reason."""
        before = snapshot(), self.table.campaign.sequence
        response = self.post(command, **data)
        assert response.status_code == status, response.content.decode()
        assert (snapshot(), self.table.campaign.sequence) == before
        return response.content.decode().strip()


class Table:
    """A Director, and the Players Ana and Ben."""

    def __init__(self, name="The Lantern Road", ruleset="d20"):
        self.id = Campaign.objects.create(name=name, ruleset=ruleset).pk
        self.before = {}
        self.director = self.sit("Dee", is_director=True)
        self.ana = self.sit("Ana")
        self.ben = self.sit("Ben")

    def sit(self, name, **options):
        return Person(self, name, **options)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    def member(self, name):
        return CastMember.objects.get(campaign_id=self.id, character__name=name)

    def sheet(self, member):
        state = TableState(self.campaign)
        return state.ruleset.sheet(state, state.member(member.pk))

    def lead(self, name, player=None, **numbers):
        self.director.do("add_lead", name=name, seat=player.seat if player else "", **numbers)
        return self.member(name)

    def npc(self, name, **fields):
        """One whom the Players know of, unless hidden."""
        self.director.do("add_npc", name=name, **{"introduced": "on"} | fields)
        return self.member(name)

    def cards(self):
        return list(Card.objects.filter(campaign_id=self.id).order_by("pk"))

    def card(self):
        (card,) = self.cards()
        return card

    def check_undo(self):
        """Undo for real, compare with the rows before the action, then roll that back."""
        campaign = self.campaign
        undone = [event.sequence for event in last_action(TableState(campaign))]
        later = campaign.events.filter(sequence__gte=undone[0], changes__isnull=False)
        if later.exclude(sequence__in=undone).exists() or undone[0] not in self.before:
            return  # Other actions lie between, so no earlier snapshot is the expected one.
        with transaction.atomic():
            run(COMMANDS.at(campaign)["undo"], self.director.seat, {})
            assert snapshot() == self.before[undone[0]]
            transaction.set_rollback(True)


def told(event):
    """The Event's fullest lines."""
    return from_facts(event.secret_facts or event.facts)
