import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.markdown import render_with_secrets
from rules.secret_text import cut, split, weave


@pytest.mark.parametrize(
    ("text", "without"),
    [
        ("A %%x%% B", "A B"),
        ("A %%x%%. B", "A. B"),
        ("%%x%% %%y%% A", "A"),
        ("A%%x%%%%y%%B", "AB"),
        ("A\n%%x%%\nB", "A\nB"),
        ("A\n\n%%\nx\n\ny\n%%\n\nB", "A\n\nB"),
        ("A\n\n%%x%%\n\n%%y%%", "A"),
        ("- A\n- %%x%%\n- B", "- A\n- B"),
        ("A `%%x%%`", "A ``"),
        ("A %%50%%%", "A"),
        ("100%% sure", "100%% sure"),
        ("100%% sure %%x%%", "100%% sure"),
        ("A %%x%% and %% B", "A and %% B"),
        ("A\n\n> [!secret] x\n> y\n>\n> z\n\nB", "A\n\nB"),
        (">[!SECRET]- x\ny\n\n> A", "> A"),
        ("A\n> [!secret]\n> x\n# B", "A\n# B"),
        ("- A\n  > [!secret]\n  > x\n\n- B", "- A\n\n- B"),
        ("A\n\n%% x\n> [!secret]\n> y\n%%\n\nB", "A\n\nB"),
        ("> [!note] A\n\nOf [!secret] blocks", "> [!note] A\n\nOf [!secret] blocks"),
    ],
)
def test_what_is_left_reads_as_if_there_had_been_no_secret(text, without):
    assert split(text)[0] == without


BITS = ["%%", "%", "\\", "\n", "\n\n", " ", "> ", "> [!secret]", "[!secret]", "- ", "# ", "`", "a"]
texts = st.lists(st.sampled_from([*BITS, "5", "."]), max_size=20).map("".join).map(str.strip)
seeded = settings(max_examples=300)


@seeded
@given(texts)
def test_cutting_leaves_no_secret_and_weaving_loses_nothing(text):
    open_text, secrets = split(text)
    assert split(cut(text)) == (open_text, [])
    again, found = split(weave(open_text, secrets))
    assert again == open_text
    assert sorted(each.core for each in found) == sorted(each.core for each in secrets)


@seeded
@given(texts, texts, st.data())
def test_secrets_stay_whole_and_secret_in_any_other_text_at_any_place(first, second, data):
    edited = split(second)[0].strip()
    places = st.integers(0, len(edited))
    secrets = [replace(each, at=data.draw(places)) for each in split(first)[1]]
    again, found = split(weave(edited, secrets))
    assert again == edited
    assert sorted(each.core for each in found) == sorted(each.core for each in secrets)


def test_a_secret_is_marked_and_is_as_safe_as_any_text():
    html = render_with_secrets(
        "A %%*b* <i>%% c\n\n> [!secret] D\n> - e\n\n1%% [f](/ '%%\" g=\"%%')"
    )
    html = html.replace(' dir="ltr"', "")
    assert '<p>A <span class="secret-text"><b>Secret:</b> <em>b</em> &lt;i&gt;</span> c</p>' in html
    assert '<div class="secret-text">\n<b>Secret:</b> <p>D</p>\n<ul>\n<li>e</li>' in html
    assert "1%% " in html
    assert not re.search(' g="(?! rel=)', html)
    assert "http://a/" in render_with_secrets("<http://a/%EF%B7%907%EF%B7%91>")
