"""What the simulations of both rulesets share."""

import random

from django.http import QueryDict

from campaigns.engine.lines import from_facts
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import act
from campaigns.engine.state import TableState
from campaigns.models import Campaign, Seat


class Sitting:
    """One fight. Its state is kept between commands, and a refusal would fail the test."""

    ruleset = "d20"

    def __init__(self, user, seed, unused):
        self.dice, self.unused = random.Random(seed), unused
        campaign = Campaign.objects.create(name=f"Bout {seed}", ruleset=self.ruleset)
        self.seat = Seat.objects.create(campaign=campaign, user=user, name="Dee", is_director=True)
        self.state, self.story = TableState(campaign), []

    def do(self, name, /, **fields):
        event = self.act(name, fields)
        self.story += from_facts(event.secret_facts or event.facts)
        self.check()

    def act(self, name, fields):
        data = QueryDict(mutable=True)
        for field, value in fields.items():
            values = value if isinstance(value, list) else [value]
            data.setlist(field, [str(getattr(each, "pk", each)) for each in values])
        play, command = (
            Play(self.state, self.seat, dice=self.dice),
            COMMANDS.at(self.state.campaign)[name],
        )
        return act(command, play, command.form(self.state, play.viewer, data))

    def deal(self, model, count):
        """What no fight has used yet is dealt first."""
        entries = self.dice.sample(offered := self.state.library.offered(model), len(offered))
        return sorted(entries, key=lambda entry: entry.name not in self.unused)[:count]
