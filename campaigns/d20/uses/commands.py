"""Use a Skill, and Use Equipment."""

from collections.abc import Sequence
from typing import Any, cast

from campaigns.d20.attacks import aiming
from campaigns.d20.uses.forms import UseItemForm, UseSkillForm
from campaigns.d20.uses.performing import perform
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from characters.in_play.d20 import spending
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.areas import in_area
from characters.in_play.d20.board import Board
from characters.in_play.d20.costs import Usage
from characters.in_play.d20.spending import AttackFields
from rules.resolvers.effects import Situation, When
from rules.resolvers.effects.d20.usable import Aim
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.resolvers.wording import counted


@command(UseSkillForm)
def use_skill(play: Play, *, usage: Usage, **use: Any) -> None:
    if usage.source.holder is D20Holder.TRAIT:
        raise Refusal(f"{usage.name} is a Trait, so it works by itself.")
    at_will = not usage.is_cue or usage.is_at_will
    play.rule(at_will, f"{usage.name} is a Cue. It will be offered when its moment comes.")
    _use(play, usage, **use)


@command(UseItemForm)
def use_item(play: Play, *, usage: Usage, **use: Any) -> None:
    _use(play, usage, **use)


def _use(
    play: Play,
    usage: Usage,
    *,
    member: CastMember,
    listed: str,
    in_story: bool,
    dice: tuple[int, ...],
    targets: Sequence[CastMember] = (),
    aim_first: bool = False,
    **roll: Any,
) -> None:
    if in_story:
        play.rule(not Board.of(play.state, member), f"In Stage Play, {usage.name} needs a target.")
    targets = [] if in_story else _targets(play, member, usage, list(targets), listed=bool(listed))
    if usage.rolls_at_once and not usage.is_cue:
        command_name, naming = usage.naming
        seen = [each.pk for each in targets if not each.hidden]
        again = AttackFields(member=member.pk, targets=seen) | cast(AttackFields, naming)
        by_card = bool(dice or aim_first or roll.get("ticked"))
        spending.remember(play, member, command_name, usage.name, again, by_card=by_card)
    aims = Aims(targets=tuple(targets), reacting=usage.is_cue, dice=[dice], aim_first=aim_first)
    situation = Situation(using=usage.source.key, item=usage.source.item)
    when = When.SAYS_SO if usage.is_cue else When.ON_USE
    perform(play, member, usage, aims, when, situation, **roll)


def _targets(
    play: Play, member: CastMember, usage: Usage, chosen: list[CastMember], *, listed: bool
) -> list[CastMember]:
    """Some in an area may be left out, since only the story says who is a friend."""
    aim, most = usage.usable.target, usage.usable.most_targets
    if aim is Aim.SELF:
        return [member]
    if aim.is_chosen:
        play.rule(len(chosen) <= most, f"{usage.name} takes at most {counted(most, 'target')}.")
    else:
        area = in_area(play.state, member, usage)
        chosen = chosen if chosen or listed else [m for m in area if play.viewer.sees(m)]
        spared = [m for m in area if m not in chosen and play.viewer.sees(m)]
        if aim is Aim.EVERYONE and Board.of(play.state, member):
            names = ", ".join(m.shown_name for m in spared)
            reason = f"{usage.name} reaches everyone in range: {names} too."
            for each in spared:
                play.rule(False, reason, each)
    if not chosen:
        raise Refusal(f"{usage.name} needs a target within {usage.usable.range.label}.")
    if member in chosen and (usage.attacks or aim in (Aim.ENEMY, Aim.ALL_ENEMIES)):
        raise Refusal(f"{member.shown_name} cannot be the target of their own {usage.name}.")
    for target in chosen:
        aiming.must_reach(play, member, target, usage.name, usage.usable.range)
    unseen = [] if aim.is_chosen else [m for m in area if not play.viewer.sees(m)]
    # The hidden go last, as a card shows the odds against the first.
    return sorted(chosen + unseen, key=lambda each: each.hidden)
