from campaigns.engine.joining import EVERY_RULESET, Feature

FEATURE = Feature(rulesets=EVERY_RULESET, modules=["characters.in_play.effects"])
