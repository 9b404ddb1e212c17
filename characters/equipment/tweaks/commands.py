from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from campaigns.engine.cards.dealing import amend, deal, settle
from campaigns.engine.lines import Line
from campaigns.engine.projection.cards import members_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.derived.d20.inventory import pay
from characters.derived.d20.sources import Carried
from characters.equipment.holding import described, must_afford, tell
from characters.equipment.tweaks import drafts
from characters.equipment.tweaks.drafts import DIRECTOR, HALVES, OWNER, TweakFacts
from characters.equipment.tweaks.forms import NEEDS_A_CRAFTER, ProposeForm, VersionForm, WriteForm
from characters.in_play.acting import must_be_up
from characters.in_play.d20.marks import Mark
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item, Tweak
from rules.checks.d20.usables import equipment_faults
from rules.models.d20 import TweakIdea
from rules.resolvers.effects import dump, load
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.resolvers.wording import counted


@command(ProposeForm)
def propose_tweak(
    play: Play,
    *,
    member: CastMember,
    item: Item,
    crafter: CastMember | None,
    idea: TweakIdea | None,
    writing: dict[str, Any],
    scales: int,
) -> None:
    mine = [half for half in HALVES if writing[half] or writing[f"{half}_effects"]["rows"]]
    if not (mine or idea):
        raise Refusal("Write the Tweak or the Temper, or start from an idea.")
    if len(mine) == len(HALVES) and not play.seat.is_director:
        raise Refusal("Write only one half. The Director writes the other.")
    must_be_up(play, member)
    _must_craft(play, member, crafter)
    owner_writes = mine[0] if len(mine) == 1 else HALVES[0]
    if len(mine) == 1 and play.seat.is_director:
        owner_writes = drafts.other_half(owner_writes)
    for half in HALVES:
        if idea and half not in mine:
            rows = load(getattr(idea, f"{half}_effects"), D20Holder.TWEAK)
            writing |= {half: getattr(idea, half), f"{half}_effects": dump(rows)}
    name = described(play.state, item).name
    facts = TweakFacts(
        title=f"Tweak for {name}",
        item=item.pk,
        name=name,
        scales=scales,
        owner_writes=owner_writes,
        **writing,
    )
    card = deal(play, member, facts, other=crafter, secret=not member.is_open)
    _agree(play, card, drafts.roles(play.state, play.viewer, member), "proposes")


def _must_craft(play: Play, owner: CastMember, crafter: CastMember | None) -> None:
    """An NPC needs no crafting: the Director vouches for its skill by agreeing to the Tweak."""
    play.rule(crafter and (crafter is not owner or not owner.is_lead), NEEDS_A_CRAFTER)
    if crafter and crafter.is_lead:
        lacking = f"{crafter.shown_name} has no crafting. {NEEDS_A_CRAFTER}"
        play.rule(sheet_of(play.state, crafter).crafting, lacking)
    if crafter:
        must_be_up(play, crafter)


@command(WriteForm)
def write_tweak(
    play: Play,
    *,
    card: Card,
    version: int,
    edits: dict[str, Any],
    crafter: CastMember | None = None,
) -> None:
    """An edit clears all agreement. Its writer agrees to it, unless the draft changed meanwhile."""
    owner, facts = play.state.member(card.member_id), TweakFacts.on(card)
    mine = drafts.roles(play.state, play.viewer, owner)
    if facts.needs_crafter:
        _must_craft(play, owner, crafter)
        play.update(card, other=crafter)
        edits = {**edits, "needs_crafter": False}
    if not edits:
        _agree_to_version(play, card, version, mine)
        return
    revised = facts.revised(**edits)
    amend(play, card, replace(revised, scales=revised.scales or 0))
    _agree(play, card, mine if version == facts.version else [], "writes")


class AgreeForm(VersionForm):
    submits = (Submit("Agree"),)
    director_fields = ("for_owner",)

    for_owner = TickField(label="For the item's owner too")


@command(AgreeForm)
def agree_tweak(play: Play, *, card: Card, version: int, for_owner: bool = False) -> None:
    owner = play.state.member(card.member_id)
    play.must_play(owner)
    roles = [OWNER, DIRECTOR] if for_owner else drafts.roles(play.state, play.viewer, owner)
    _agree_to_version(play, card, version, roles)


def _agree_to_version(play: Play, card: Card, version: int, roles: list[str]) -> None:
    facts = TweakFacts.on(card)
    if version != facts.version:
        raise Stale("The draft has changed since you read it. Read it again, then agree.")
    if facts.needs_crafter:
        raise Refusal(f"Choose who works on it first. {NEEDS_A_CRAFTER}")
    if missing := facts.unwritten:
        raise Refusal(f"The {missing[0].title()} is not written yet.")
    if set(roles) <= set(facts.agreed):
        raise Stale("You have already agreed. The other side has yet to answer.")
    _agree(play, card, roles, "agrees to")


def _agree(play: Play, card: Card, roles: list[str], verb: str) -> None:
    owner, held = play.state.member(card.member_id), drafts.item_of(play.state, card)
    facts = TweakFacts.on(card)
    if held is None or not owner.in_play:
        raise Stale(f"{owner.shown_name} no longer has {facts.name} to work on.")
    _must_fit(held, facts)
    must_afford(owner, facts.scales)
    agreed = sorted({*facts.agreed, *roles})
    amend(play, card, replace(facts, agreed=tuple(agreed)))
    if {OWNER, DIRECTOR} <= set(agreed) and not facts.unwritten:
        _complete(play, card, owner, held)
        return
    what = f"{verb} a Tweak and Temper for {owner.shown_name}'s {held.name}"
    line = Line(play.seat.name, what, details=_halves(facts))
    play.log(line, about=members_on(card, play.state), secret=card.secret)


def _must_fit(held: Carried, facts: TweakFacts) -> None:
    """Nobody should pay for an effect that can never happen on this item."""
    for half in HALVES:
        rows = load(facts.effects(half), D20Holder.TWEAK)
        if rows and not facts.words(half):
            raise Refusal(f"The {half.title()} has effects, but no words. Give it a few.")
        for _, fault in equipment_faults(held.entry, rows):
            raise Refusal(f"The {half.title()} does not suit {held.name}. {fault}")


def _halves(pair: TweakFacts | Tweak) -> tuple[str, ...]:
    halves = {"Tweak": pair.tweak, "Temper": pair.temper}
    return tuple(f"{half}: “{words}”." for half, words in halves.items() if words)


def _complete(play: Play, card: Card, owner: CastMember, held: Carried) -> None:
    facts = TweakFacts.on(card)
    details = _halves(facts)
    crafter = play.state.member(card.other_id) if card.other_id else None
    must_be_up(play, *members_on(card, play.state))
    play.create(Tweak(item=held.item, **facts.writing))
    pay(play, owner.character, crafter.character if crafter else None, facts.scales)
    settle(play, card)
    details += (f"Paid: {counted(facts.scales, 'Scale')}.",) if facts.scales else ()
    what = f"has {held.name} Tweaked" + (f" by {crafter.shown_name}" if crafter else "")
    line = Line(owner.shown_name, what, details=details, mark=Mark.ITEM)
    play.log(line, about=members_on(card, play.state), secret=card.secret)


def _held_pairs(state: TableState, viewer: Viewer) -> Iterator[tuple[Tweak, str]]:
    held = {item.pk for item in state.rows(Item) if item.character_id}
    return ((pair, pair.tweak) for pair in state.rows(Tweak) if pair.item_id in held)


class RemoveForm(CommandForm):
    heading = "Remove a Tweak and its Temper"
    submits = (Submit("Remove both", style="btn-danger"),)

    tweak = RowField(_held_pairs, missing="That pair is gone, or nobody holds its item.")


@command(RemoveForm, director_only=True)
def remove_tweak(play: Play, *, tweak: Tweak) -> None:
    item = next(item for item in play.state.rows(Item) if item.pk == tweak.item_id)
    owner = play.state.owner(item.character_id or 0)
    play.archive(tweak)
    what = f"has a Tweak and Temper taken off {described(play.state, item).name}"
    tell(play, owner, what, details=_halves(tweak))
