import asyncio

from proscenium.serving.bodies import READ_AHEAD, whole_bodies

LOST = {"type": "http.disconnect"}


def part(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


def received(*messages):
    """The bodies that the app behind is given."""
    bodies, waiting = [], list(messages)

    async def receive():
        return waiting.pop(0)

    async def app(scope, receive, send):
        while (message := await receive())["more_body"]:
            bodies.append(message["body"])
        bodies.append(message["body"])

    asyncio.run(whole_bodies(app)({"type": "http"}, receive, None))
    return bodies


def test_a_form_arrives_whole_or_not_at_all():
    assert received(part(b"text=hi"), part(b"&secret=on", False)) == [b"text=hi&secret=on"]
    assert received(part(b"text=hi"), LOST) == []


def test_a_large_upload_is_passed_on_in_parts_or_not_at_all():
    first = b"x" * READ_AHEAD
    assert received(part(first), part(b"y", False)) == [first, b"y"]
    assert received(part(first), LOST) == []
