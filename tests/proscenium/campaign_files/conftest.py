import pytest

from characters.models.d20 import Unlock
from rules.models import Pack
from rules.models.d20 import Skill
from rules.signals import announce_change
from tests.support.campaign_files import exported, spread_ids
from tests.support.fights import Fight, arm, teach
from tests.support.sheets import portray
from tests.support.table import Table


@pytest.fixture(autouse=True)
def _own_pictures(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "pictures"


@pytest.fixture
def table(db):
    spread_ids()
    return Table()


@pytest.fixture
def homebrew(table, ash):
    """A Pack of the Director's, with a Skill that Ash has."""
    pack = Pack.objects.create(name="Frère d'armes", owner=table.director.user)
    skills = [Skill.objects.create(pack=pack, name=name) for name in ("검술", "궁술", "Копьё")]
    announce_change(pack)
    table.director.do("choose_packs", packs=[pack, *table.campaign.packs])
    Unlock.objects.create(character=ash.character, skill=skills[0])
    return pack


@pytest.fixture
def content(table, ash, bryn, homebrew):
    """The file of a campaign with a bit of everything, in the midst of a volley."""
    portray(table.ana, ash)
    arm(ash, "Sword", "Shield")
    teach(ash, "Parry")
    Fight(table, ash, bryn, goblins=1)
    table.director.do(
        "attack", members=table.member("Goblin"), target=ash, close_in="on", dice="14"
    )
    return exported(table)
