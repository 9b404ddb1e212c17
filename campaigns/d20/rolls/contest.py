"""Contest rolls. One card holds both sides until there is a winner."""

from dataclasses import dataclass, replace

from django import forms

from campaigns.d20.rolls.complications import queue_complications
from campaigns.d20.rolls.modifiers import Roller, RollFacts, Use, freeze_roll, paid_for
from campaigns.engine.cards.dealing import CardField, amend, deal, settle
from campaigns.engine.lines import Line, LineKind, Throw, Tone
from campaigns.engine.projection.cards import members_on
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import Chips, DiceField, RowField, TermField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import explained
from campaigns.models import Card, CastMember
from campaigns.scenes.cast.joining import add_npcs
from characters.in_play.acting import must_be_up
from rules.resolvers.d20.contest import Contender, contest_odds, winner
from rules.resolvers.d20.terms import Prowess, Talent
from rules.resolvers.effects import RollKind
from rules.typed_json import Number


@dataclass
class ContestSide:
    # The server rolls for it.
    automatic: bool
    dice: tuple[Number, ...] = ()
    typed: bool = False


@dataclass(frozen=True, kw_only=True)
class ContestFacts(RollFacts):
    kind = "contest"

    # The side of `card.member`, then that of `card.other`.
    sides: tuple[ContestSide, ContestSide]
    round: Number = 1

    def roller_of(self, card: Card, n: int) -> Roller:
        return self.roller(card, (card.member_id, card.other_id or 0)[n])

    def contender(self, card: Card, n: int) -> Contender:
        return Contender(Prowess.NOVICE, self.roller_of(card, n).modifiers)


class ContestForm(CommandForm):
    heading = "A Contest"
    more_fields = ("second_talent", "real_dice", "secret")
    director_fields = ("newcomer", *more_fields)
    more_label = "Two Talents, real dice or secrecy"
    submits_label = "Choose the Talent to begin"
    submits = tuple(Submit(talent.label, "talent", talent.value) for talent in Talent)

    first = RowField(choices.playable, label="Who", widget=Chips, missing=choices.NOT_YOURS)
    second = RowField(
        choices.anyone, label="Against", widget=Chips, required=False, missing=choices.NOT_IN_CAST
    )
    newcomer = forms.CharField(label="Or against a new NPC named", max_length=60, required=False)
    reason = forms.CharField(label="Over what? (optional)", max_length=200, required=False)
    second_talent = TermField(
        Talent, label="The opponent's Talent", blank="The same", widget=forms.Select
    )
    real_dice = TickField(label="Wait for me to roll for NPCs")
    secret = TickField(label="In secret")
    talent = TermField(Talent)

    def prepare(self) -> None:
        self.choose_only_one("first")

    def draw(self) -> None:
        if self.viewer.is_director:
            # A chip cannot be unticked, so there is one for going back to the name.
            second = self.fields["second"]
            second.widget.choices = [*second.widget.choices, ("", "A new NPC")]

    def clean(self) -> None:
        first, second = self.cleaned_data.get("first"), self.cleaned_data.get("second")
        if "second" not in self.errors and not (second or self.cleaned_data.get("newcomer")):
            self.add_error("second", "Choose an opponent.")
        elif second and second == first:
            self.add_error("second", "A Contest takes two different Characters.")
        self.not_both("second", "newcomer", "Clear this name, or choose “A new NPC” above.")


@command(ContestForm)
def contest(
    play: Play,
    *,
    first: CastMember,
    second: CastMember | None,
    talent: Talent,
    reason: str,
    newcomer: str = "",
    second_talent: Talent | None = None,
    real_dice: bool = False,
    secret: bool = False,
) -> None:
    if second is None:
        (second,) = add_npcs(play, name=newcomer, scene=play.state.scene_of(first), hidden=secret)
    must_be_up(play, first)
    must_be_up(play, second)
    talents = (talent, second_talent or talent)
    # The server rolls for NPCs in a Director's Contest, so that the Player's tap settles it.
    hands_off = play.seat.is_director and not real_dice
    begin_contest(play, (first, second), talents, reason, hands_off=hands_off, secret=secret)


def begin_contest(
    play: Play,
    members: tuple[CastMember, CastMember],
    talents: tuple[Talent, Talent],
    reason: str,
    *,
    hands_off: bool,
    secret: bool = False,
    use: Use | None = None,
) -> None:
    first, second = members
    secret = secret or first.hidden or second.hidden
    one, other = (ContestSide(automatic=hands_off and not each.is_lead) for each in members)
    rollers = {
        first.pk: freeze_roll(play, first, RollKind.CONTEST, talents[0], use),
        second.pk: freeze_roll(play, second, RollKind.CONTEST, talents[1]),
    }
    title = f"Contest of {' and '.join(dict.fromkeys(each.label for each in talents))}"
    facts = ContestFacts(title=title, reason=reason, sides=(one, other), rollers=rollers)
    card = deal(play, first, facts, other=second, secret=secret, **paid_for(play, use))
    if one.automatic and other.automatic:
        _advance(play, card, ContestFacts.on(card))
    else:
        line = Line(
            first.shown_name,
            f"faces {second.shown_name} in a {title}",
            quote=reason,
            kind=LineKind.CALL,
        )
        play.log(line, about=members, secret=secret)


class RollContestForm(CommandForm):
    heading = "Roll for the Contest"
    submits = (Submit("Roll"),)

    card = CardField(ContestFacts)
    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    # After a tie the same card asks again, so the answer says which round it is for.
    round = forms.IntegerField(widget=forms.HiddenInput, required=False)
    dice = DiceField()


@command(RollContestForm)
def roll_contest(
    play: Play, *, card: Card, member: CastMember, round: int | None, dice: tuple[int, ...]
) -> None:
    members, facts = members_on(card, play.state), ContestFacts.on(card)
    if member not in members:
        raise Refusal(f"{member.shown_name} is not in this Contest.")
    n = members.index(member)
    side = facts.sides[n]
    if side.dice or round not in (None, facts.round):
        raise Stale(f"{member.shown_name} has already rolled.")
    side.dice, side.typed = play.throw(facts.contender(card, n).pool, dice), bool(dice)
    if all(each.dice or each.automatic for each in facts.sides):
        _advance(play, card, facts)
    else:
        amend(play, card, facts)
        line = Line(member.shown_name, f"rolls for the {facts.title}, and waits")
        play.log(line, about=members, secret=card.secret)


def _advance(play: Play, card: Card, facts: ContestFacts) -> None:
    """The server rolls a tie again by itself, unless someone is using real dice."""
    members, sides = members_on(card, play.state), facts.sides
    throws: list[Throw] = []
    while True:
        for n, side in enumerate(sides):
            side.dice = side.dice or play.throw(facts.contender(card, n).pool)
        won = winner(sides[0].dice, sides[1].dice)
        throws += [_throw(card, facts, members[n], n, won) for n in (0, 1)]
        if won is not None:
            with play.in_secret(card.secret):
                return _finish(play, card, facts, won, throws)
        by_hand = any(side.typed for side in sides)
        for side in sides:
            side.dice, side.typed = (), False
        if by_hand:
            break
    amend(play, card, replace(facts, round=facts.round + 1))
    what = f"ties with {members[1].shown_name}: both roll again"
    line = Line(members[0].shown_name, what, throws=tuple(throws))
    play.log(line, about=members, secret=card.secret)


def _throw(card: Card, facts: ContestFacts, member: CastMember, n: int, won: int | None) -> Throw:
    contender, side = facts.contender(card, n), facts.sides[n]
    verdicts = {None: ("Tie", Tone.TIE), n: ("Wins", Tone.SUCCESS), 1 - n: ("Loses", Tone.FAILURE)}
    verdict, tone = verdicts[won]
    return Throw(
        side.dice,
        typed=side.typed,
        label=member.shown_name,
        verdict=verdict,
        tone=tone,
        complications=0 if won is None else contender.complications(won=won == n),
        member=member.pk,
        talent=facts.roller_of(card, n).frozen.talent or "",
        odds=str(contest_odds(contender.pool, facts.contender(card, 1 - n).pool)),
    )


def _finish(play: Play, card: Card, facts: ContestFacts, won: int, throws: list[Throw]) -> None:
    members = members_on(card, play.state)
    settle(play, card)
    what = f"beats {members[1 - won].shown_name} in a {facts.title}"
    line = Line(members[won].shown_name, what, facts.reason, tuple(throws))
    for n, member in enumerate(members):
        line = explained(line, member, facts.contender(card, n).reasons())
    play.log(line, about=members)
    fired = []
    for n, (member, throw) in enumerate(zip(members, throws[-2:], strict=True)):
        count = throw.complications
        queue_complications(play, member, count, cause=facts.title, secret=card.secret)
        fired.append(
            facts.roller_of(card, n).set_off(play, kept=max(throw.faces), succeeded=n == won)
        )
    # Effects come after both rolls, or this Contest would use up a bonus meant for the next roll.
    for n, rows in enumerate(fired):
        facts.roller_of(card, n).act_on(play, rows)
