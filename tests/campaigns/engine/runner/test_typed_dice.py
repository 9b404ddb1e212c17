"""Whatever is typed as dice is used as typed, or refused at no cost."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.models import Event
from rules.resolvers.dice import DiceError, parse_faces

GAPS = st.text(" ,;\t\n\u00a0\u3000", min_size=1, max_size=3)
NEAR_MISSES = st.text("0123456789 ,;.-+_dex²٣７\0", max_size=12)
TYPING = st.text(max_size=80) | NEAR_MISSES | st.integers(-2, 22).map(str) | st.just("9" * 5000)


@given(st.lists(st.tuples(st.integers(1, 20), GAPS), min_size=1, max_size=5))
def test_faces_are_read_however_they_are_parted(typed):
    text = "".join(f"{face}{gap}" for face, gap in typed)
    assert parse_faces(text) == tuple(face for face, _ in typed)


@given(TYPING)
def test_nothing_typed_is_dropped_in_silence(text):
    with suppress(DiceError):
        faces = parse_faces(text)
        words = text.replace(",", " ").replace(";", " ").split()
        assert all(word.isdecimal() for word in words)
        assert faces == tuple(map(int, words))
        assert faces or not text.strip()


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=TYPING.filter(str.strip))
def test_a_roll_takes_a_true_face_and_refuses_the_rest(table, text):
    before = Event.objects.count()
    answer = table.director.post("fate", dice=text)
    word = text.replace(",", " ").replace(";", " ").strip()
    is_face = word.isdecimal() and len(word) <= 6 and 1 <= int(word) <= 20
    assert answer.status_code == (204 if is_face else 422)
    assert Event.objects.count() == before + is_face
