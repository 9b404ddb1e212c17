import pytest
from django.template import Context, Template


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Bold** 1 < 2", "<strong>Bold</strong> 1 &lt; 2"),
        ("<script>go()</script>", "&lt;script&gt;go()&lt;/script&gt;"),
        ("[x](javascript:go())", "[x](javascript:go())"),
        ("![a <map>](https://example.org/m.png)", "a &lt;map&gt;"),
        (
            "[x](https://example.org)",
            '<a href="https://example.org" rel="noopener noreferrer nofollow">x</a>',
        ),
    ],
)
def test_markdown_filter(text, html):
    page = Template("{% load prose %}{{ text|markdown }}").render(Context({"text": text}))
    assert page == f"<p>{html}</p>\n"
