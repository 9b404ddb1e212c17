"""A Character's weapon, Skills and Tactics: taking them up and giving them up."""

from characters.derived.d12.sheet import Sheet
from characters.derived.writer import Writer
from characters.models.d12 import KnownSkill, KnownTactic
from rules.models.d12 import D12Skill, Tactic, Weapon

Piece = Weapon | D12Skill | Tactic


def pieces(sheet: Sheet) -> list[Piece]:
    return [*filter(None, [sheet.weapon]), *sheet.skills, *sheet.tactics]


def take(writer: Writer, sheet: Sheet, piece: Piece) -> None:
    """A weapon takes the place of the one held."""
    if isinstance(piece, Weapon):
        writer.update(sheet.stats, weapon_id=piece.pk)
    elif isinstance(piece, D12Skill):
        writer.create(KnownSkill(character=sheet.character, skill_id=piece.pk))
    else:
        writer.create(KnownTactic(character=sheet.character, tactic_id=piece.pk))


def give_up(writer: Writer, sheet: Sheet, piece: Piece) -> None:
    if isinstance(piece, Weapon):
        writer.update(sheet.stats, weapon_id=None)
    elif isinstance(piece, D12Skill):
        writer.archive(next(row for row in sheet.dossier.skills if row.skill_id == piece.pk))
    else:
        writer.archive(next(row for row in sheet.dossier.tactics if row.tactic_id == piece.pk))
