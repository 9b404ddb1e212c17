"""One use, from paying for it to its roll."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.d20.attacks.strikes import Strike, profile_of
from campaigns.d20.attacks.volleys import launch
from campaigns.d20.rolls.called import deal_talent
from campaigns.d20.rolls.contest import begin_contest
from campaigns.d20.rolls.fate import deal_fate
from campaigns.d20.rolls.modifiers import Use
from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.models import CastMember
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.carry_out import carry_out
from characters.in_play.d20.costs import Usage, pay
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.terms import Challenge
from rules.resolvers.effects import RollKind, Situation, When, fire
from rules.resolvers.wording import listed


def perform(
    play: Play,
    member: CastMember,
    usage: Usage,
    aims: Aims,
    when: When,
    situation: Situation,
    *,
    about: str = "",
    challenge: Challenge | None = None,
    ticked: Sequence[str] = (),
) -> None:
    """`when` is the moment whose rows fire now: "on use", or the trigger of a Cue."""
    fired = fire(sheet_of(play.state, member).sources, when, situation)
    fired = tuple(each for each in fired if usage.owns(each.source))
    price, attacks = pay(play, member, usage), usage.attacks and bool(aims.targets)
    # An attack's own line tells of the use, unless something happens before it.
    if fired or not attacks or usage.is_cue:
        _tell(play, member, usage, aims, price, about)
        price = ""
    carry_out(play, member, fired, aims)
    if attacks:
        strike = Strike(member.pk, [each.pk for each in aims.targets], profile_of(usage), price)
        strike.ticked = list(ticked)
        dice, _ = aims.take_dice()
        launch(play, [strike], dice=dice, aim_first=aims.aim_first, reacting=aims.reacting)
    else:
        _deal_its_roll(play, member, usage, aims, challenge)
    if aims.take_dice()[0]:
        raise Refusal(f"{usage.name} rolls no dice just now. Clear the dice, and try again.")


def _tell(play: Play, member: CastMember, usage: Usage, aims: Aims, price: str, about: str) -> None:
    others = [each for each in aims.targets if each != member and not each.hidden and not about]
    what = f"uses {usage.name}" + (f" on {listed(m.shown_name for m in others)}" if others else "")
    details = (*filter(None, [about]), *play.on_behalf_of(member))
    paid = (f"{price}.",) if price else ()
    line = Line(member.shown_name, what, details=details, asides=paid)
    if member.is_open:
        line = Line(member.shown_name, what, details=(*paid, *details))
    play.log(line, about=[member, *others])


def _deal_its_roll(
    play: Play, member: CastMember, usage: Usage, aims: Aims, challenge: Challenge | None
) -> None:
    roll = usage.usable.roll
    if roll is None:
        return
    targets = tuple(each.pk for each in aims.targets)
    use = Use(usage.name, usage.source.key, usage.source.item, targets)
    opponents = [each for each in aims.targets if each != member]
    if roll.talent is None:
        deal_fate(play, member, question=usage.name, use=use)
    elif roll.kind is RollKind.TALENT or not opponents:
        # With no Character to meet, an attack or a Contest is a plain Talent roll.
        against = roll.challenge or challenge or Challenge.ADEPT
        deal_talent(play, member, roll.talent, against, reason=usage.name, use=use)
    else:
        for opponent in opponents:
            one = replace(use, targets=(opponent.pk,))
            talents = (roll.talent, roll.talent)
            begin_contest(play, (member, opponent), talents, usage.name, hands_off=True, use=one)
