"""A Player's filter for an NPC follows the changes of name that they were told of."""

import pytest

from tests.support.d12_table import D12Table
from tests.support.history import shown
from tests.support.table import Table


class Stranger:
    def __init__(self, table):
        self.table, self.member = table, table.npc("Mordaunt", alias="Hooded stranger")
        self.deeds = []

    def acts(self):
        """A starred moment, so that it is in their story too."""
        director = self.table.director
        command = {"d20": "damage", "d12": "harm"}[self.table.campaign.ruleset]
        sequence = director.do(command, members=self.member, amount=1).sequence
        director.do("star", sequence=sequence, starred="on")
        self.deeds.append(sequence)
        return sequence

    def edit(self, **edits):
        self.table.director.do("edit_character", member=self.member, **edits)

    def known_for(self):
        ana = self.table.ana
        found = shown(ana.html("history/", character=self.member.pk))
        story = ana.html(f"cast/{self.member.pk}/story/")
        known = [each for each in self.deeds if each in found]
        assert known == [each for each in self.deeds if f"/history/{each}/" in story]
        return known


@pytest.fixture(params=[Table, D12Table])
def npc(request, db):
    return Stranger(request.param())


def test_a_lifted_alias_joins_the_filter_but_not_what_was_done_in_hiding(npc):
    masked = npc.acts()
    npc.edit(hidden="on")
    npc.acts()
    npc.edit(hidden="")
    assert npc.known_for() == [masked]
    npc.edit(alias="")
    unmasked = npc.acts()
    assert npc.known_for() == [masked, unmasked]


def test_earlier_names_wait_until_no_alias_holds(npc):
    first = npc.acts()
    npc.edit(alias="The Baron")
    second = npc.acts()
    assert npc.known_for() == [second]
    npc.edit(alias="")
    third = npc.acts()
    npc.edit(name="King Aldo")
    assert npc.known_for() == [first, second, third]


def test_an_alias_that_was_dropped_out_of_sight_stays_someone_else(npc):
    npc.acts()
    npc.edit(hidden="on")
    npc.edit(alias="The Baron")
    npc.edit(hidden="")
    baron = npc.acts()
    npc.edit(alias="")
    assert npc.known_for() == [baron]


def test_a_lifting_that_was_undone_tells_nothing(npc):
    npc.acts()
    npc.edit(alias="")
    npc.table.director.do("undo")
    npc.edit(hidden="on")
    npc.edit(alias="", hidden="")
    unmasked = npc.acts()
    assert npc.known_for() == [unmasked]


@pytest.mark.parametrize(
    "earlier",
    ["Tall stranger", "Stranger in red", "Strangers", "Stranger 2", "Friend and Stranger"],
)
@pytest.mark.parametrize("lifted", [False, True])
def test_a_name_that_only_holds_a_known_one_stays_someone_else(npc, earlier, lifted):
    npc.edit(alias=earlier)
    npc.acts()
    npc.edit(hidden="on")
    npc.edit(alias="Stranger")
    npc.edit(hidden="")
    stranger = npc.acts()
    if lifted:
        npc.edit(alias="")
    assert npc.known_for() == [stranger]
