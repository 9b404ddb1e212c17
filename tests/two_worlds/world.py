"""One of two campaigns that differ only in their secrets.

Both are dealt the same `luck`, which decides all that the Players may know. Each has a `whim` of
its own, which decides the rest: true names, how many are hidden, the prep, what is done in secret.
"""

import random

from django.http import QueryDict

from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from campaigns.engine.state import TableState
from campaigns.models import Campaign, CastMember
from tests.support.campaign_files import exported, imported
from tests.support.screens import TV
from tests.support.table import Table
from tests.support.vaults import take_out, unzipped
from tests.two_worlds.watching import Watcher

KINDS = ("Wrecker", "Sniper")
TRUE_NAMES = (("Isolde", "Duke Orsino"), ("Morwen", "Tybalt"))
SECRET_WORDS = ("amber", "basalt")
SEARCHES = ("isolde", "morwen", "amber", "basalt", "wrecker", "sniper+2")
SEARCH_PAGES = ("history", "journal", "search", "search/quick")
# Sequence numbers are ids too. Each step starts from a round one, the same in both worlds.
STEP = 40


class NothingToChoose(Exception):
    pass


class World:
    ruleset = ""

    def __init__(self, seed, side):
        self.seed, self.side, self.steps, self.story = seed, side, 0, []
        self.luck, self.whim = random.Random(seed), random.Random(f"{seed} {side}")
        self.table = Table(ruleset=self.ruleset)
        self.dee, self.ana, self.ben = self.table.director, self.table.ana, self.table.ben
        self.cy = self.table.sit("Cy")
        self.watchers = [Watcher(self.ana), Watcher(self.ben), Watcher(TV(self.table).joined())]
        # Ids of the NPCs who are in both worlds, and of those among them whose true names differ.
        self.shared, self.masked = [], set()
        # Ids of the prepared Scenes that are in both.
        self.planned = []
        self.make_leads()
        self.do("start_scene", title="The quay", cast=self.state.leads)

    def make_leads(self):
        raise NotImplementedError

    @property
    def state(self):
        return TableState(self.table.campaign)

    @property
    def scene(self):
        return self.state.scenes[-1]

    @property
    def secret(self):
        return f"{SECRET_WORDS[self.side]} {self.whim.randrange(10**6)}"

    @property
    def true_name(self):
        """Now and then that of someone in plain sight, whose numbers it must not disturb."""
        return self.whim.choice([*TRUE_NAMES[self.side], KINDS[self.side]])

    def one(self, options, by=None):
        if not (options := list(options)):
            raise NothingToChoose
        return (by or self.luck).choice(options)

    def maybe(self, by=None):
        return self.one(["", "on"], by)

    def npcs(self, wanted=lambda member: True):
        """Those who are in both worlds, in the same order."""
        here = {member.pk: member for member in self.state.members}
        return [here[pk] for pk in self.shared if pk in here and wanted(here[pk])]

    def extras(self, wanted=lambda member: True):
        """Those who are in this world alone, and so stay hidden."""
        others = (each for each in self.state.members if each.pk not in self.shared)
        return [each for each in others if not each.is_lead and wanted(each)]

    def on_stage(self, member):
        return member in self.state.cast_of(self.scene)

    def player_of(self, member):
        return {each.seat.pk: each for each in (self.ana, self.ben)}.get(member.seat_id, self.dee)

    def do(self, name, /, by=None, **fields):
        """Whether it was done. The Director insists, and a Player's refusal joins their record."""
        person, data = by or self.dee, QueryDict(mutable=True)
        for field, value in {"overrule": "on", **fields}.items():
            values = value if isinstance(value, list) else [value]
            data.setlist(field, [str(getattr(each, "pk", each)) for each in values])
        dice = random.Random(f"{self.seed} {self.steps} {name}")
        try:
            run(COMMANDS.at(self.table.campaign)[name], person.seat, data, dice=dice)
        except Refusal as refusal:
            self.story.append(f"{name} was refused: {refusal}")
            for watcher in self.watchers:
                if watcher.person is person:
                    watcher.note(name, f"{refusal.status} {refusal}")
            return False
        self.story.append(f"{name} {dict(data.lists())}")
        return True

    def add(self, command, /, **fields):
        """The NPCs that the command makes."""
        members = CastMember.objects.filter(campaign=self.table.id).order_by("pk")
        last = members.last().pk
        self.do(command, **fields)
        return list(members.filter(pk__gt=last))

    def share(self, members, *, masked=False):
        self.shared += [member.pk for member in members]
        self.masked |= {member.pk for member in members if masked}

    def add_hidden(self, command, /, **fields):
        """One who is in both worlds. In one of them they have company of their own kind."""
        masked, crowded = self.maybe(), self.one([0, 1])
        name = self.one(KINDS)
        count = self.whim.randint(2, 3) if self.side == crowded else 1
        made = self.add(command, name=self.true_name if masked else name, count=count, **fields)
        self.share([self.one(made, self.whim)], masked=masked)
        return self.npcs()[-1]

    def disguise(self, member):
        """What must be sent along with anything that shows them."""
        return {"alias": "Beggar"} if member.pk in self.masked and not member.alias else {}

    def step(self, move, *secret_moves):
        """Whatever is done in secret comes first, and the Players' streams must not stir for it."""
        start = self.next_round_number()
        for each in (*secret_moves, move):
            if each is move:
                self.next_round_number()
            self.story.append(f"--- {each.__name__}")
            try:
                each(self)
            except NothingToChoose:
                continue
        self.next_round_number()
        self.watchers[self.steps % 2].follow(start)
        self.watchers[2].fetch(f"/tables/{self.table.id}/stream/?after={start}")

    def next_round_number(self):
        self.steps += 1
        assert self.table.campaign.sequence <= self.steps * STEP
        Campaign.objects.filter(pk=self.table.id).update(sequence=self.steps * STEP)
        return self.steps * STEP

    def look_around(self):
        searches = [f"{page}/?q={q}" for q in SEARCHES for page in SEARCH_PAGES]
        searches += [f"history/?q={q}&undone=on" for q in ("", *SEARCHES)]
        # Common words, where a secret could change the order or an excerpt.
        searches += [f"search/?q={q}" for q in ("the", "e&in=world", "e&in=story", "e&in=threads")]
        sessions = [f"history/sessions/{n}/?undone=on&unfold=on" for n in (0, 1)]
        downloads = ["history/chronicle.md", "history/chronicle/print/", "journal/download/"]
        ana, ben, tv = self.watchers
        for path in (*searches, *sessions, *downloads):
            ben.fetch(f"/tables/{self.table.id}/{path}")
        for name, content in unzipped(take_out(ben.person)).items():
            ben.note(name, content.decode(errors="replace"))
        ana.wander("", "screen/")
        tv.fetch("/tv/")

    def move_house(self):
        """The campaign goes to another site, where Ana looks around again."""
        watcher = Watcher(imported(exported(self.table)).ana)
        watcher.wander("", "history/chronicle.md", most_alike=1)
        self.watchers.append(watcher)
