"""The checks that the evenings lean on can fail."""

import pytest

from tests.support.hands import Hand

PHONE_PAGE = '<meta name="viewport" content="width=device-width"><button>Go</button>'
WIDE = '<div style="width: 420px">Wide</div>'


@pytest.mark.parametrize(
    ("fault", "ceiling", "complaint"),
    [
        (WIDE, 2, "scrolls sideways"),
        (f'<div style="overflow-y: auto">{WIDE}</div>', 2, "scrolls sideways"),
        ("<script>console.error('Oh')</script>", 2, "console has errors"),
        ("", 1, "2 taps, for a ceiling of 1"),
    ],
)
def test_a_fault_is_noticed(open_page, fault, ceiling, complaint):
    hand = Hand(open_page(phone=True))
    hand.page.set_content(PHONE_PAGE + fault)

    def play():
        with hand.within(ceiling):
            hand.flip("Go")
            hand.flip("Go")

    with pytest.raises(AssertionError, match=complaint):
        play()
