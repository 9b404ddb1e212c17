"""One strike's dice, and what it does when it lands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from campaigns.d20.attacks import reactions
from campaigns.d20.attacks.strikes import Strike, Volley, called
from campaigns.d20.attacks.windows import Incident
from campaigns.d20.rolls.basics import TONES, mark_of
from campaigns.d20.rolls.complications import queue_complications
from campaigns.d20.rolls.modifiers import fired_by_roll
from campaigns.engine.lines import Line, Throw
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.telling import explained
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.board import is_out
from characters.in_play.d20.carry_out import carry_out, set_off
from characters.in_play.d20.costs import within_limits
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.gear import DamageType
from rules.resolvers.effects import Figure, Fired, To, When, after_roll, fire
from rules.resolvers.effects.d20 import damage_dealt
from rules.resolvers.effects.verbs import d20 as verbs
from rules.resolvers.wording import listed


def tell(play: Play, strike: Strike, verb: str, line: Line) -> None:
    """Log a strike. It is public if anyone in it is in sight, and names nobody who is hidden."""
    attacker = play.state.member(strike.attacker)
    targets = [*map(play.state.member, strike.targets)]
    seen = [member for member in (attacker, *targets) if not member.hidden]
    named = [each.shown_name for each in targets if not each.hidden] or [called(targets[0]).lower()]
    made_with = "" if attacker.hidden else f" {strike.means.made_with}"
    unseen = [member.character.name for member in (attacker, *targets) if member.hidden]
    line = replace(
        line,
        who=called(attacker),
        what=f"{verb} {listed(named)}{made_with}",
        asides=(*([f"Unseen: {listed(unseen)}."] if unseen else []), *line.asides),
    )
    play.log(line, about=seen, secret=not seen)


def roll(play: Play, volley: Volley, strike: Strike, typed: Sequence[int], *, twist: bool) -> None:
    """An area attack is one roll against each Defense, and brings its Complications once."""
    attacker, faces = play.state.member(strike.attacker), play.throw(strike.pool, typed)
    attempts = {
        pk: strike.attempt(pk, raise_minimum=volley.raise_minimum, twist=twist)
        for pk in strike.targets
    }
    results = {pk: attempt.resolve(faces) for pk, attempt in attempts.items()}
    strike.kept = max(faces)
    strike.rolled_under = [each.pk for each in sheet_of(play.state, attacker).dossier.conditions]
    strike.hits = [pk for pk, result in results.items() if result.outcome.succeeded]
    # The log reports the best result among the targets that Players can see.
    seen = [pk for pk in strike.targets if not play.state.member(pk).hidden] or strike.targets
    best = max(seen, key=lambda pk: (pk in strike.hits, results[pk].complications))
    result = results[best]
    strike.hit_unseen = bool(strike.hits) and best not in strike.hits
    throw = Throw(
        faces,
        typed=bool(typed),
        needs=f"needs {result.minimum}",
        verdict=result.outcome.label,
        tone=TONES[result.outcome],
        complications=result.complications,
        member=attacker.pk,
        talent=strike.means.talent,
        odds=str(attempts[best].odds),
        mark=mark_of(attempts[best]),
    )
    line = Line("", "", throws=(throw,), details=play.on_behalf_of(attacker))
    price = [f"{strike.price}."] if strike.price else []
    line = explained(line, attacker, [*result.reasons, *price])
    for target in map(play.state.member, strike.targets):
        verdict = "hit" if target.pk in strike.hits else "missed"
        fared = f"{verdict}, needing {results[target.pk].minimum}."
        if target.pk not in seen:
            line = replace(line, asides=(*line.asides, f"{target.character.name}: {fared}"))
            continue
        if len(seen) > 1:
            line = replace(line, details=(*line.details, f"{called(target)}: {fared}"))
        line = explained(line, target, strike.defenses[target.pk].reasons)
    tell(play, strike, "attacks", line)
    cause = f"The attack with {strike.means.name}"
    queue_complications(play, attacker, result.complications, cause=cause, secret=False)


def _is_blow(strike: Strike, fired: Fired) -> bool:
    """The attack's own Damage, as against what some other row adds once it hits."""
    own = fired.source.key == strike.means.using and fired.to is To.TARGETS
    return own and isinstance(fired.change, verbs.DealDamage)


def _blows(state: TableState, strike: Strike) -> dict[DamageType, Figure[int]]:
    """The Damage of a hit, by type. Bonuses count once, on the attack's own type."""
    profile, sources = strike.means, sheet_of(state, state.member(strike.attacker)).sources
    amounts: Counter[DamageType] = Counter()
    if profile.damage is not None and profile.damage_type:
        amounts[profile.damage_type] = profile.damage
    rolled = replace(strike.situation, kept=strike.kept, succeeded=True)
    for fired in fire(sources, When.ON_SUCCESS, rolled):
        if _is_blow(strike, fired) and isinstance(fired.change, verbs.DealDamage):
            amounts[fired.change.damage_type] += fired.change.amount
    blows = {kind: Figure(amount) for kind, amount in amounts.items()}
    for kind in list(blows)[:1]:
        dealt = damage_dealt(blows[kind].value, sources, strike.situation)
        blows[kind] = Figure(dealt.value, (*profile.damage_reasons, *dealt.reasons))
    return blows


def expected_damage(state: TableState, strike: Strike) -> int:
    return sum(blow.value for blow in _blows(state, strike).values())


def land(play: Play, strike: Strike, *, reacting: bool) -> list[Incident]:
    """Damage first, then the attacker's rows, then the Traits of those attacked."""
    state, attacker = play.state, play.state.member(strike.attacker)
    hit = [each for each in map(state.member, strike.hits) if not is_out(state, each)]
    missed = [state.member(pk) for pk in strike.targets if pk not in strike.hits]
    blows, aims = _blows(state, strike), Aims(reacting=reacting)
    on_hit, on_miss = _rows_fired(play, strike)
    incidents = [
        incident for target in hit for incident in _wound(play, strike, target, blows, aims.felled)
    ]
    on_hit = [each for each in on_hit if not _is_blow(strike, each)]
    carry_out(play, attacker, on_hit, replace(aims, targets=tuple(hit)))
    carry_out(play, attacker, on_miss, replace(aims, targets=tuple(missed)))
    if not reacting:
        for target in missed:
            if not sheet_of(state, target).down:
                set_off(play, target, When.MISSED, Aims(attacker=attacker), strike.incoming)
        reactions.fire_traits(play, incidents)
    return incidents


def _rows_fired(play: Play, strike: Strike) -> tuple[list[Fired], list[Fired]]:
    """The attacker's rows for a hit, and for a miss.

    They follow the outcome that the table was told, or they would betray a hidden target. If only
    a hidden target was hit, the rows for a hit are just those aimed at the target.
    """
    attacker, situation = play.state.member(strike.attacker), strike.situation
    sheet, succeeded = sheet_of(play.state, attacker), bool(strike.hits) and not strike.hit_unseen
    unseen = []
    if strike.hits and strike.hit_unseen:
        rows = after_roll(sheet.sources, situation, kept=strike.kept, succeeded=True)
        unseen = within_limits(play, attacker, filter(_only_on_targets, rows), situation.using)
    since = {each.key for each in sheet.dossier.conditions if each.pk not in strike.rolled_under}
    told = fired_by_roll(
        play, attacker, situation, kept=strike.kept, succeeded=succeeded, spare=since
    )
    return (told, []) if succeeded else (unseen, told)


def _only_on_targets(fired: Fired) -> bool:
    moves_me = isinstance(fired.change, verbs.Move) and fired.change.way.moves_me
    return fired.to is To.TARGETS and not moves_me


def _wound(
    play: Play,
    strike: Strike,
    target: CastMember,
    blows: dict[DamageType, Figure[int]],
    felled: set[CastMember],
) -> list[Incident]:
    attacker, guards, incidents = play.state.member(strike.attacker), strike.guards_on(target), []
    for kind, blow in blows.items():
        incidents += reactions.hurt(
            play,
            target,
            blow.value,
            replace(strike.incoming, damage_type=kind),
            attacker,
            felled=felled,
            cause="" if attacker.hidden else attacker.shown_name,
            reasons=blow.reasons if attacker.is_open and not attacker.hidden else (),
            guards=guards,
        )
        guards = []  # A Parry turns aside its amount once, not once for each type.
    return incidents
