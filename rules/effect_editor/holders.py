"""Every ruleset's holders, by the value that an editor sends."""

from rules.resolvers.effects import Holder
from rules.rulesets import from_each

HOLDERS: dict[str, Holder] = {
    holder.value: holder
    for holders in from_each("rules.resolvers.effects.verbs.{key}", "HOLDERS").values()
    for holder in holders
}
