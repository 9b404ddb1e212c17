"""Plausible commands for a table as it stands, chosen at random. Many will still be refused."""

from functools import cached_property

from campaigns.models import Card
from campaigns.models.d20 import Loot
from characters.derived.d20.recovery import picks
from characters.derived.d20.unlocks import Eligibility, for_sale
from characters.equipment.tweaks.drafts import TweakFacts
from characters.in_play.d20.costs import usages
from characters.in_play.d20.state import downtime_of, respite_at, sheet_of
from characters.models.d20 import Baggage, Item, Tweak
from rules.models.d20 import BaggageSuggestion, Equipment, TweakIdea

MOVES = {}


class NothingToChoose(Exception):
    pass


class Chooser:
    def __init__(self, state, dice):
        self.state, self.dice = state, dice

    def choose(self, name):
        """Whose Player should send it (None for the Director) and its fields, if it has a use."""
        try:
            return MOVES[name](self)
        except NothingToChoose:
            return None

    def one(self, options):
        if not (options := list(options)):
            raise NothingToChoose
        return self.dice.choice(options)

    def some(self, options):
        return [each for each in options if self.dice.random() < 0.5]

    def entry(self, model):
        return self.one(self.state.library.offered(model))

    @cached_property
    def living(self):
        return [member for member in self.state.members if member.in_play]

    def other_than(self, member):
        return self.one(each for each in self.living if each is not member)

    def items(self, member):
        return sheet_of(self.state, member).dossier.items

    def held(self, wanted=lambda held: True):
        sheets = [(member, sheet_of(self.state, member)) for member in self.living]
        member, held = self.one((m, h) for m, sheet in sheets for h in sheet.inventory if wanted(h))
        return member, {"member": member, "item": held.item}

    def card(self, *kinds):
        return self.one(card for card in self.state.rows(Card) if card.kind in kinds)

    def guest(self):
        return self.one(lead for lead in self.state.leads if downtime_of(self.state, lead))

    def usage(self, command):
        sheets = [(member, sheet_of(self.state, member)) for member in self.living]
        uses = [(m, use.naming) for m, sheet in sheets for use in usages(sheet) if use.is_at_will]
        member, (_, naming) = self.one(use for use in uses if use[1][0] == command)
        aim = {"targets": self.one(self.living), "challenge": "adept"}
        return member, {"member": member, **naming, **aim}


def move(function):
    MOVES[function.__name__] = function
    return function


@move
def damage(c):
    amount, heal = c.one([1, 4, 10, 99]), c.one(["", "", "on"])
    return None, {"members": c.one(c.living + c.state.leads), "amount": amount, "heal": heal}


@move
def face_fate(c):
    card = c.card("drop")
    return c.state.member(card.member_id), {"card": card, "dice": c.one([1, 1, 20])}


@move
def confirm_death(c):
    """Some Lead has to live, to do everything else."""
    return None, {"card": c.card("death"), "spare": len(c.state.leads) < 2 or c.one([True, False])}


@move
def wake(c):
    member = c.one(each for each in c.state.members if sheet_of(c.state, each).down)
    return None, {"member": member, "overrule": "on"}


@move
def rest(c):
    member = c.one(c.living)
    return member, {"members": member}


@move
def open_respite(c):
    return None, {"members": c.one([] if respite_at(c.state) else c.state.leads)}


@move
def join_respite(c):
    lead = c.one(
        lead for lead in c.state.leads if respite_at(c.state) and not downtime_of(c.state, lead)
    )
    return lead, {"member": lead}


@move
def leave_respite(c):
    lead = c.guest()
    return lead, {"member": lead}


@move
def close_respite(c):
    return None, {"respite": c.one(filter(None, [respite_at(c.state)]))}


@move
def award_xp(c):
    return None, {"members": c.one(c.state.leads), "amount": c.one([2, 4, -3])}


@move
def unlock(c):
    lead = c.guest()
    standing = Eligibility(sheet_of(c.state, lead))
    skill = c.one(each for each in for_sale(c.state.library) if not standing.lock(each))
    return lead, {"member": lead, "skill": skill}


@move
def drop_skill(c):
    lead, pick = c.one((lead, p) for lead in c.state.leads for p in picks(sheet_of(c.state, lead)))
    return lead, {"member": lead, "skill": pick.skill_id}


@move
def hand_out(c):
    stock = c.one(["", "", "on"])
    return None, {"member": c.one(c.living), "equipment": c.entry(Equipment), "for_sale": stock}


@move
def leave_loot(c):
    return None, {"name": "Cudgel", "damage": 2, "hands": c.one([1, 2])}


@move
def edit_item(c):
    item = c.one(item for item in c.state.rows(Item) if item.improvised)
    return None, {"item": item, "damage": c.one(["", 3]), "hands": c.one([0, 1, 2])}


@move
def take_loot(c):
    member = c.one(c.living)
    return member, {"member": member, "loot": c.one(c.state.rows(Loot))}


MOVES["wield"] = lambda c: c.held(lambda held: held.entry.hands and not held.item.wielded)
MOVES["stow"] = lambda c: c.held(lambda held: held.item.wielded)
MOVES["put_down"] = lambda c: c.held()
MOVES["break_item"] = lambda c: (None, c.held()[1])
MOVES["remove_item"] = lambda c: (None, {"item": c.one(c.state.rows(Item))})
MOVES["use_item"] = lambda c: c.usage("use_item")
MOVES["use_skill"] = lambda c: c.usage("use_skill")


@move
def award_scales(c):
    return None, {"members": c.one(c.living), "scales": 2, "take": c.one(["", "", "on"])}


@move
def offer_trade(c):
    """With nothing asked in return it is a gift."""
    member = c.one(c.state.leads)
    other = c.other_than(member)
    fields = {"gives": c.some(c.items(member)), "gives_scales": c.one([0, 1, 3])}
    if c.one([True, True, False]):
        seen = [item for item in c.items(other) if other.is_lead or item.for_sale]
        fields |= {"takes": c.some(seen), "takes_scales": c.one([0, 1, 3])}
    return member, {"member": member, "other": other, **fields}


@move
def agree_trade(c):
    card = c.card("trade")
    return c.state.member(card.other_id), {"card": card}


@move
def turn_down(c):
    """Only from a pile, so that most offers live to be agreed."""
    offers = [card for card in c.state.rows(Card) if card.kind in ("trade", "tweak")]
    card = c.one(offers[:-1])
    return c.state.member(card.member_id), {"card": card}


@move
def pass_on(c):
    fallen = c.one(
        each for each in c.state.members if sheet_of(c.state, each).down and c.items(each)
    )
    gear = {"items": c.items(fallen)[:2], "scales": fallen.character.scales}
    return None, {"member": fallen, "heir": c.other_than(fallen), "overrule": "on", **gear}


@move
def propose_tweak(c):
    owner, fields = c.held(lambda held: held.entry.damage)
    smith = c.one(each for each in c.living if not each.is_lead)
    return owner, {**fields, "crafter": smith, "idea": c.entry(TweakIdea), "scales": c.one([0, 1])}


@move
def agree_tweak(c):
    card = c.card("tweak")
    return None, {"card": card, "version": TweakFacts.on(card).version, "for_owner": "on"}


@move
def remove_tweak(c):
    return None, {"tweak": c.one(c.state.rows(Tweak))}


@move
def add_baggage(c):
    suggestion = c.one(["", c.entry(BaggageSuggestion)])
    return None, {"member": c.one(c.state.leads), "suggestion": suggestion}


@move
def describe_baggage(c):
    baggage = c.one(each for each in c.state.rows(Baggage) if not each.name)
    fields = {"baggage": baggage, "suggestion": c.entry(BaggageSuggestion)}
    return c.state.owner(baggage.character_id), fields


@move
def agree_baggage(c):
    return None, {"baggage": c.one(each for each in c.state.rows(Baggage) if not each.agreed)}
