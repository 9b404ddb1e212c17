from campaigns.engine.state import TableState
from campaigns.engine.true_names import giveaway

CASES = [
    ("Duke Orsino", ["orsino!", "_Orsino’s_ ring", "the DUKE", "Orsíno", "Orsinos"], ["Dukedom"]),
    ("Zoë d'Arc-Smith", ["zoe", "Arc", "a smith"], ["I'd march", "d"]),
    ("Ann of the Mill 3", ["Ann", "the mill"], ["cannot", "3 of the annals"]),
    ("The Old Man", ["the old man"], ["the man is old"]),
    ("Анна Каренина", ["с Анной", "Каренину"], ["аннотация", "ванна"]),
    ("Οδυσσέας", ["του Οδυσσέα"], ["οδός"]),
    ("織田信長", ["信長が来た", "織田家"], ["長い道"]),
    ("オルシーノ公爵", ["オルシーノが来た", "公爵の城"], ["公園"]),
    ("김 철수", ["철수가 왔다"], ["김치"]),
    ("राजा विक्रम", ["विक्रम आया"], ["रात"]),
    ("Captain Ash", ["the captain"], ["Ash waits"]),
    ("Lantern Bearer", ["a bearer"], ["a lantern"]),
]


def test_any_telling_word_of_a_secret_name_is_noticed(table, ash):
    secret = table.npc("Nobody", hidden="on").character
    for secret.name, telling, harmless in CASES:
        secret.save()
        state = TableState(table.campaign)
        assert [text for text in telling + harmless if giveaway(state, text)] == telling


def test_the_warning_quotes_the_word_unless_the_whole_name_was_said(table):
    table.npc("The Spring Tide", hidden="on")
    state = TableState(table.campaign)
    warning = giveaway(state, "The tides are turning.")
    assert "“Tide”" in warning
    assert "“Spring”" not in warning
    assert "“" not in giveaway(state, "Here comes the Spring Tide.")
