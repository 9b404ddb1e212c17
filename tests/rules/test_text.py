import unicodedata

import pytest

from rules.text import fold


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Épée", "epee"),
        ("  Frère   d’armes\n", "frere d'armes"),
        ("STRAßE", "strasse"),
        ("Ξίφος", "ξιφοσ"),
        ("İSTANBUL", "istanbul"),
        ("Søren Łoś", "soren los"),
        ("Nguyễn", "nguyen"),
        ("Ｓｗｏｒｄ", "sword"),
        ("КОПЬЁ", "копьё"),
        ("검술", "검술"),
        ("がま", "がま"),
    ],
)
def test_fold(text, folded):
    assert fold(text) == folded
    assert fold(unicodedata.normalize("NFD", text)) == folded
    assert fold(folded) == folded


def test_names_in_other_scripts_stay_distinct():
    names = ["검술", "궁술", "Копьё", "Копье", "Frère d'armes", "мой", "мои"]
    assert len({fold(name) for name in names}) == len(names)
