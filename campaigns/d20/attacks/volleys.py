"""A volley's way from declaring to Damage. It gets a card only if it has to wait."""

from collections.abc import Iterator, Sequence
from functools import partial

from campaigns.d20.attacks import landing, reactions
from campaigns.d20.attacks.strikes import AttackFacts, Strike, Volley, basic_profile, called
from campaigns.d20.attacks.windows import (
    CueFacts,
    Incident,
    answers_to,
    attack_of,
    offers_for,
    open_offers,
    open_window,
)
from campaigns.engine.cards.dealing import amend, deal
from campaigns.engine.facts import Ticked
from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Card, CastMember
from characters.derived.health import Health
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.board import is_out, within
from characters.in_play.d20.carry_out import D20Effect, set_off
from characters.in_play.d20.state import sheet_of
from characters.in_play.effects import carries_out
from rules.resolvers.d20.terms import SIDES
from rules.resolvers.dice import check_faces
from rules.resolvers.effects import ThisAttack, To, When
from rules.resolvers.effects.verbs import d20 as verbs
from rules.typed_json import to_json


def launch(
    play: Play,
    strikes: list[Strike],
    *,
    dice: Sequence[int] = (),
    aim_first: bool = False,
    reacting: bool = False,
) -> None:
    if dice and aim_first:
        raise Refusal("To show the card first, clear the dice and type them on the card.")
    if dice:
        check_faces(dice, count=sum(strike.aim(play.state).pool for strike in strikes), sides=SIDES)
    volley = Volley(strikes, dice=list(dice), aim_first=aim_first, reacting=reacting)
    volley.raise_minimum = play.campaign.drops_raise_minimum
    VolleyInProgress(play, volley).declare()


class VolleyInProgress:
    """Each step runs on into the next, or leaves the volley on its card."""

    def __init__(self, play: Play, volley: Volley, card: Card | None = None) -> None:
        self.play, self.state, self.volley, self.card = play, play.state, volley, card

    @classmethod
    def resume(cls, play: Play, card: Card) -> "VolleyInProgress":
        return cls(play, Volley.on(play.state, card), card)

    def go_on(self) -> None:
        """Go on to the next step, once a Cue window has closed."""
        if self.volley.stage == "declared":
            self.aim()
        elif self.volley.stage == "rolled":
            self.apply()

    def declare(self) -> None:
        incidents = []
        for strike in self.volley.strikes:
            for target in map(self.state.member, strike.targets):
                incidents.append(self._incident(When.ATTACKED, strike, target, "attacks"))
        if self._wait_for_cues("declared", incidents):
            self._tell_of_declaring()
        else:
            self.aim()

    def aim(self) -> None:
        volley, member = self.volley, self.state.member
        if volley.stage == "declared":
            # A Cue may have felled an attacker before the blow.
            sheet = partial(sheet_of, self.state)
            volley.strikes = [s for s in volley.strikes if not sheet(member(s.attacker)).down]
        pool = sum(strike.aim(self.state).pool for strike in volley.strikes)
        needs_dice = len(volley.dice) != pool if volley.dice else volley.aim_first
        if volley.strikes and needs_dice:
            if not volley.stage:
                self._tell_of_declaring()
            self.wait("aiming")
        else:
            self.roll(volley.dice)

    def roll(self, dice: Sequence[int], *, twist: bool = False) -> None:
        strikes, typed = self.volley.strikes, list(dice)
        if typed and strikes:
            check_faces(typed, count=sum(strike.pool for strike in strikes), sides=SIDES)
        incidents: list[Incident] = []
        for strike in strikes:
            mine, typed = typed[: strike.pool], typed[strike.pool :]
            landing.roll(self.play, self.volley, strike, mine, twist=twist)
            incidents += self._results(strike)
        if not self._wait_for_cues("rolled", incidents):
            self.apply()

    def _results(self, strike: Strike) -> Iterator[Incident]:
        for target in map(self.state.member, strike.targets):
            if target.pk in strike.hits:
                amount = landing.expected_damage(self.state, strike)
                yield self._incident(When.HIT, strike, target, "hits", amount)
            else:
                yield self._incident(When.MISSED, strike, target, "misses")

    def apply(self) -> None:
        """Land the strikes in order. Once a target Drops, more hits on them await the Director."""
        volley, incidents, held = self.volley, [], []
        for strike in volley.strikes:
            if set(strike.hits) & set(volley.fallen):
                held.append(strike)
                continue
            landed = landing.land(self.play, strike, reacting=volley.reacting)
            incidents += landed
            fell = [incident.subject for incident in landed if incident.when is When.DROPPED]
            volley.fallen += [
                each.pk for each in fell if sheet_of(self.state, each).health is Health.DROPPED
            ]
        volley.strikes = held
        if held:
            self.wait("held")
        elif self.card:
            self.play.archive(self.card)
        if not volley.reacting:
            reactions.offer_cues(self.play, incidents)

    def _incident(
        self, when: When, strike: Strike, target: CastMember, verb: str, damage: int = 0
    ) -> Incident:
        """Note the incident, and fire the Traits that can still change the attack."""
        attacker = self.state.member(strike.attacker)
        if when is not When.MISSED and not sheet_of(self.state, target).down:
            aims = Aims(attacker=attacker, guard=strike.guard)
            set_off(self.play, target, when, aims, strike.incoming)
        words = f"{verb} {called(target)}" + (f" for {damage}" if damage else "")
        return Incident(when, target, attacker, strike.incoming, words, damage)

    def _wait_for_cues(self, stage: str, incidents: list[Incident]) -> bool:
        offers = {} if self.volley.reacting else offers_for(self.state, incidents)
        if offers:
            open_window(self.play, offers, self.wait(stage))
        return bool(offers)

    def wait(self, stage: str) -> Card:
        self.volley.stage, first = stage, self.volley.strikes[0]
        facts = AttackFacts.of(self.volley)
        if self.card is None:
            attacker = self.state.member(first.attacker)
            ticked = to_json({attacker.pk: first.ticked}, Ticked)
            how = {"action": self.play.action, "ticked": ticked}
            self.card = deal(self.play, attacker, facts, withdrawable=False, **how)
        else:
            amend(self.play, self.card, facts)
        return self.card

    def _tell_of_declaring(self) -> None:
        for strike in self.volley.strikes:
            landing.tell(self.play, strike, "takes aim at", Line("", "", minor=True))


def carry_on(play: Play) -> None:
    """An attack goes on as soon as nobody is left to ask, however that came about."""
    for card in CueFacts.cards(play.state):
        if not open_offers(play.state, card):
            play.archive(card)
    for card in play.state.rows(Card):
        if card.kind == AttackFacts.kind:
            _go_on(play, card)
        elif card.kind == CueFacts.kind and _is_stranded(play, card):
            play.archive(card)


def _is_stranded(play: Play, cue: Card) -> bool:
    """Whether the Cue card was dealt for an attack that no longer waits."""
    return bool(CueFacts.on(cue).attack) and attack_of(play.state, cue) is None


def _go_on(play: Play, card: Card) -> None:
    in_progress = VolleyInProgress.resume(play, card)
    if not in_progress.volley.strikes:
        play.archive(card)
    elif not answers_to(play.state, card):
        in_progress.go_on()


@carries_out(ThisAttack)
def _guard(change: ThisAttack, effect: D20Effect) -> None:
    if effect.aims.guard:
        effect.aims.guard(effect.target, effect.as_felt(change.source))


@carries_out(verbs.FreeAttack)
def _free_attack(change: verbs.FreeAttack, effect: D20Effect) -> None:
    play, holder, target = effect.play, effect.holder, effect.target
    profile = basic_profile(play.state, holder, extra=change.extra)
    if target == holder or is_out(play.state, target) or sheet_of(play.state, holder).down:
        return
    if effect.fired.to is To.TARGETS and not play.viewer.sees(target):
        return  # An area may catch the hidden, but nobody can pick them out to strike.
    if not within(play.state, holder, target, profile.range):
        what = f"is beyond the reach of {holder.shown_name}'s free attack"
        play.log(Line(target.shown_name, what, minor=True), about=[target, holder])
        return
    # A Player who was shown no box for real dice gets a card, where they can type them.
    dice, asked = effect.aims.take_dice()
    launch(
        play,
        [Strike(holder.pk, [target.pk], profile)],
        dice=dice,
        aim_first=effect.aims.aim_first or (holder.is_lead and not asked),
        reacting=not effect.is_an_action,
    )
