"""What the simulations of both rulesets share."""

import random

from django.http import QueryDict

from campaigns.engine.lines import from_facts
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import act
from campaigns.engine.runner.store import DATABASE
from campaigns.engine.state import TableState
from campaigns.models import Campaign, Seat


class Sitting:
    """One fight. A refusal would fail the test.

    Its state is kept between commands, unless it `rereads` it as a real table does.
    """

    ruleset = "d20"

    def __init__(self, user, seed, unused, *, store=DATABASE, rereads=False):
        self.store, self.rereads = store, rereads
        self.dice, self.unused = random.Random(seed), unused
        campaign = Campaign.objects.create(name=f"Bout {seed}", ruleset=self.ruleset)
        self.seat = Seat.objects.create(campaign=campaign, user=user, name="Dee", is_director=True)
        self.state, self.story = TableState(campaign), []

    def do(self, name, /, **fields):
        event = self.act(name, fields)
        self.story += from_facts(event.secret_facts or event.facts)
        if self.rereads:
            self.state = TableState(Campaign.objects.get(pk=self.seat.campaign_id))
        self.check()

    def act(self, name, fields):
        data = QueryDict(mutable=True)
        for field, value in fields.items():
            values = value if isinstance(value, list) else [value]
            data.setlist(field, [str(getattr(each, "pk", each)) for each in values])
        play, command = self.recorder(), COMMANDS.at(self.state.campaign)[name]
        return act(command, play, command.form(self.state, play.viewer, data))

    def recorder(self):
        return Play(self.state, self.seat, dice=self.dice, store=self.store)

    def deal(self, model, count):
        """What no fight has used yet is dealt first."""
        entries = self.dice.sample(offered := self.state.library.offered(model), len(offered))
        return sorted(entries, key=lambda entry: entry.name not in self.unused)[:count]
