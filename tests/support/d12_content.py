"""A Three Phases Pack with what one evening needs: Ines, Oru, two Hounds and an Ogre."""

from types import SimpleNamespace

from rules.models import Pack
from rules.signals import announce_change
from tests.rules.authoring import row, stored


def evening(owner=None):
    """The Pack as `.pack`, and each entry under its name, such as `.size_up` or `.ogre`."""
    pack = Pack.objects.create(name="One evening", ruleset="d12", owner=owner)
    made = SimpleNamespace(pack=pack)

    def add(entries, name, *rows, **fields):
        entry = entries.create(name=name, **fields, **({"effects": stored(*rows)} if rows else {}))
        setattr(made, name.lower().replace(" ", "_"), entry)
        return entry

    add(pack.d12_conditions, "Advantage", row("always", "advantage"))
    add(pack.d12_conditions, "Disadvantage", row("always", "disadvantage"))
    add(pack.weapons, "Spear", presence=4)
    add(pack.weapons, "Staff", presence=3)
    add(pack.d12_skills, "Drilled", row("always", "presence", amount=1))
    for name in ("Herbalist", "Climber", "Tracker", "Haggler"):
        add(pack.d12_skills, name)

    at_enemy = {"target": "enemy"}
    add(pack.tactics, "Lunge", row("on_use", "attack_bonus", amount=2, lasts="next_turn"), cost=4)
    reveal = row("on_use", "reveal_weakness", to="targets")
    add(pack.tactics, "Size Up", reveal, cost=2, bonus=True, reach="anywhere", **at_enemy)
    add(pack.tactics, "Foil", row("on_use", "prevent_attack", to="targets"), cost=5, **at_enemy)
    bind = row("on_use", "heal", amount=3, to="targets")
    add(pack.tactics, "Bind Wounds", bind, cost=6, target="ally", limit=1)
    add(pack.tactics, "Dash", row("on_use", "extra_move"), cost=3, bonus=True)

    ines = add(pack.ready_made_characters, "Ines", weapon=made.spear)
    ines.skills.set([made.herbalist, made.drilled, made.tracker])
    ines.tactics.set([made.lunge, made.bind_wounds, made.size_up])
    oru = add(pack.ready_made_characters, "Oru", weapon=made.staff)
    oru.skills.set([made.climber, made.tracker, made.haggler])
    oru.tactics.set([made.foil, made.bind_wounds, made.dash])

    add(pack.npcs, "Hound", presence=3, harm_limit=3)
    ogre = add(pack.npcs, "Ogre", presence=9, harm_limit=18)
    ogre.attacks.create(name="Club", harm=3, tell="It heaves the club overhead.")
    ogre.attacks.create(name="Sweep", harm=4, target="each", tell="It drops one shoulder.")
    ogre.weaknesses.create(name="Bad Knee", provokes="Sweep", description="It favours one leg.")
    announce_change(pack)
    return made
