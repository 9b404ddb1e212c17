"""Play quick enough to repeat a thousand times, and to compare with and without one effect."""

import random
from contextlib import closing, contextmanager
from itertools import zip_longest

from django.db import transaction
from django.utils.datastructures import MultiValueDict

from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.state import TableState


class Loaded(random.Random):
    """Dice that show what they are told to."""

    face = 4

    def randint(self, least, most):
        return min(self.face, most)


class QuickPlay:
    """The real forms, commands and chores, by a Director who never overrules. It logs no Events."""

    def __init__(self, table):
        self.state, self.seat = TableState(table.campaign), table.director.seat
        self.commands, self.dice = COMMANDS.at(self.state.campaign), Loaded()
        self.thrown = []

    def do(self, name, /, **data):
        command, play = self.commands[name], self.play()
        lists = {key: each if isinstance(each, list) else [each] for key, each in data.items()}
        sent = {key: [str(getattr(v, "pk", v)) for v in each] for key, each in lists.items()}
        form = command.form(self.state, play.viewer, MultiValueDict(sent))
        assert form.is_valid(), (name, form.errors)
        command.act(play, **form.arguments())
        self.state.ruleset.after_action(play)
        self.state.campaign.sequence += 1
        self.thrown += [
            (each.faces, each.needs, each.verdict, each.complications)
            for line in play.lines
            for each in line.throws
        ]

    def play(self):
        """Also for setting the stage with rows that no command is needed for."""
        return Play(self.state, self.seat, dice=self.dice)

    def member(self, name):
        return next(each for each in self.state.members if each.character.name == name)

    def sheet(self, member):
        return self.state.ruleset.sheet(self.state, member)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def outcomes(script):
    with rolled_back():
        return list(script)


def differs(script, plain):
    """Whether a script's outcomes ever part from the plain ones. It stops as soon as they do."""
    with rolled_back(), closing(script):
        return any(one != other for one, other in zip_longest(script, plain))
