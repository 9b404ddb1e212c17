"""Where Three Phases' rows and cards keep ids, for campaign files."""

from campaigns.engine.portable.registry import cards_hold, holds
from campaigns.engine.portable.shapes import effects, fields, id_of, list_of, maybe, number, text
from campaigns.engine.portable.shared import card, member
from campaigns.models.d12 import Consequence, Fighter
from characters.models.d12 import D12Stats
from rules.models import Pack
from rules.models.d12 import Tactic
from rules.resolvers.effects.verbs.d12 import D12Holder
from rules.rulesets import RulesetKey

_task = card(task=fields(target=number), averts=maybe(id_of(Consequence)))
_members = list_of(member)
_guess = fields(member=member, tactic=id_of(Tactic))

cards_hold(
    RulesetKey.D12,
    task=_task,
    claim=_task,
    wind_up=card(
        attackers=_members, target=maybe(member), answered=_members, guesses=list_of(_guess)
    ),
    exploit=card(),
)

_profile = fields(
    version=number,
    presence=number,
    harm_limit=maybe(number),
    attacks=list_of(fields(harm=maybe(number), rows=effects(D12Holder.NPC_ATTACK))),
    weaknesses=list_of(fields(penalty=number, rows=effects(D12Holder.WEAKNESS))),
    pack=maybe(id_of(Pack)),
)
holds(D12Stats, profile=_profile)
holds(Fighter, taken=list_of(text), exploited=list_of(text), provoked=list_of(text))
