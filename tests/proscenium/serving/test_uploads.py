import asyncio
import threading

import httpx
import pytest

from proscenium import asgi
from proscenium.serving.bodies import READ_AHEAD


@pytest.mark.parametrize("size", [9, 2 * READ_AHEAD])
def test_pictures_that_wait_their_turn_hold_up_no_table(monkeypatch, size):
    may_finish, started, photo = threading.Event(), [], bytes(size)

    def site(environ, respond):
        body = environ["wsgi.input"].read()
        if environ["PATH_INFO"].endswith("/set_portrait/"):
            started.append(photo in body)
            may_finish.wait()
        respond("204 No Content", [])
        return []

    monkeypatch.setattr(asgi.django, "app", site)
    monkeypatch.setattr(asgi.django_for_pictures, "app", site)

    async def evening():
        transport = httpx.ASGITransport(asgi.application)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as phone:

            def do(name, **body):
                return asyncio.create_task(phone.post(f"/tables/1/do/{name}/", **body))

            waiting = [do("set_portrait", files={"picture": ("me.png", photo)}) for _ in range(6)]
            try:
                async with asyncio.timeout(60):
                    while not started:
                        await asyncio.sleep(0.01)
                    await do("say", data={"text": "We play on."})
                    # As a browser sends a dialog whose picker was left empty.
                    await do(
                        "add_handout",
                        content=b'Content-Disposition: form-data; name="picture"; filename=""',
                    )
                assert started == [True]
            finally:
                may_finish.set()
            return [answer.status_code for answer in await asyncio.gather(*waiting)]

    assert asyncio.run(evening()) == [204] * 6
    assert started == [True] * 6
