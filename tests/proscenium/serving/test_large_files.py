import asyncio
import tempfile

from a2wsgi import WSGIMiddleware
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIRequest

from proscenium.serving.bodies import whole_bodies
from proscenium.serving.downloads import CHUNK, attachment, with_downloads


def test_a_large_upload_has_no_name_for_a_kill_to_leave_behind(rf, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    content = b"map " * 10**6
    request = rf.post("/", {"file": SimpleUploadedFile("map.png", content)})
    with request.FILES["file"] as upload:
        assert (upload.name, upload.size, upload.read()) == ("map.png", len(content), content)
        assert list(tmp_path.iterdir()) == []


def test_a_stalled_download_holds_no_thread_and_ends_when_its_browser_leaves(tmp_path):
    (file := tmp_path / "large.zip").write_bytes(content := bytes(range(256)) * (CHUNK // 16))

    def view(environ, start):
        response = attachment(WSGIRequest(environ), file)
        start("200 OK", list(response.items()))
        yield from response

    app = with_downloads(whole_bodies(WSGIMiddleware(view, workers=1, send_queue_size=0)))
    scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "http_version": "1"}

    async def fetch(*, meanwhile=None):
        from_browser, taken = asyncio.Queue(), []
        from_browser.put_nowait({"type": "http.request"})

        async def send(message):
            taken.append(message.get("body", b""))
            if meanwhile and len(taken) == 2:
                await meanwhile()
                from_browser.put_nowait({"type": "http.disconnect"})

        await app(scope, from_browser.get, send)
        return b"".join(taken)

    async def change_the_file_and_fetch_it():
        """What the stalled one gets next shows that it had not read ahead."""
        file.write_bytes(content[::-1])
        assert await fetch() == content[::-1]

    cut = asyncio.run(fetch(meanwhile=change_the_file_and_fetch_it))
    assert cut == content[:CHUNK] + content[::-1][:CHUNK]
