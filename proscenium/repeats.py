"""A form that is sent twice acts once, and the repeat gets the first one's answer.

Django masks the CSRF token afresh for each page, so the token says which page a form came from. A
repeat has the same address and values as that page's last form. The answer is kept in a file,
whose lock holds a repeat back until the first is done, in any worker. It is not in the database
because its cookies may hold a personal link, which must stay out of backups.
"""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.http import HttpRequest, HttpResponse

from campaigns.engine.web.drafts import was_saved

KEPT_SECONDS = 10 * 60
# Commands use their own `key`. A pause, a line or a veil must leave no trace of its sender.
_EXEMPT_ROUTES = ("do", "boundaries")


class FormPost:
    """One POST of a form. It holds its page's file, locked, until it is closed."""

    def __init__(self, request: HttpRequest, token: str) -> None:
        self._request = request
        self._browser = request.META.get("CSRF_COOKIE")
        self._digest = _digest(request)
        _folder().mkdir(exist_ok=True)
        self._path = _folder() / hashlib.sha256(token.encode()).hexdigest()
        self._file = os.fdopen(os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600), "r+b", 0)
        locks.lock(self._file, locks.LOCK_EX)
        self.first_answer = self._read()

    def _read(self) -> HttpResponse | None:
        try:
            kept = json.loads(self._file.read())
        except ValueError:  # The file is new, or a crash cut it short.
            return None
        if (kept["digest"], kept["browser"]) != (self._digest, self._browser):
            return None
        answer = HttpResponse(kept["content"], status=kept["status"], headers=kept["headers"])
        # Only the cookies that the browser missed. They hold its messages, and perhaps its session.
        for name, before, cookie in kept["cookies"]:
            if self._request.COOKIES.get(name) == before:
                answer.cookies.load(cookie)
        return answer

    def keep(self, answer: HttpResponse) -> None:
        before = self._request.COOKIES.get
        kept = {
            "digest": self._digest,
            "browser": self._browser,
            "status": answer.status_code,
            "headers": dict(answer.headers),
            "content": answer.text,
            "cookies": [(n, before(n), each.OutputString()) for n, each in answer.cookies.items()],
        }
        with suppress(OSError):  # The form has acted, so a full disk must not say that it failed.
            self._file.seek(0)
            self._file.truncate()
            self._file.write(json.dumps(kept).encode())

    def close(self) -> None:
        with self._file, suppress(OSError):  # Windows cannot remove an open file: `sweep` will.
            if not os.fstat(self._file.fileno()).st_size:
                self._path.unlink()
            locks.unlock(self._file)


class AnswerRepeats:
    """It goes before the middleware that sets cookies, and before the check of the CSRF token."""

    def __init__(self, respond: Callable[[HttpRequest], Any]) -> None:
        self._respond = respond

    def process_view(self, request: Any, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or request.resolver_match.url_name in _EXEMPT_ROUTES:
            return None
        if not (token := request.POST.get("csrfmiddlewaretoken")):
            return None
        sweep()
        request.sending = FormPost(request, token)
        # A dummy response stops the view from running. `__call__` swaps in the first answer.
        return HttpResponse() if request.sending.first_answer else None

    def __call__(self, request: HttpRequest) -> Any:
        response = self._respond(request)
        sending: FormPost | None = getattr(request, "sending", None)
        if sending is None:
            return response
        with ExitStack() as stack:
            stack.callback(sending.close)
            if response.streaming:
                response.streaming_content = _holding(stack.pop_all(), response.streaming_content)
            elif was_saved(response):
                sending.keep(response)
        return sending.first_answer or response


def answer_repeats_with(request: HttpRequest, answer: HttpResponse) -> None:
    """For a view that acts while it streams, and so cannot end in a redirect."""
    if sending := getattr(request, "sending", None):
        sending.keep(answer)


def sweep(**signal: Any) -> None:
    """Delete old answers, which may hold a session or a link. It also runs every minute."""
    for path in _folder().glob("*"):
        with suppress(OSError):  # Another request is sweeping too.
            stat = path.stat()
            # An empty file may still be locked by a long import.
            if time.time() - stat.st_mtime > KEPT_SECONDS * (1 if stat.st_size else 6):
                path.unlink()


def _holding(lock: ExitStack, content: Iterator[bytes]) -> Iterator[bytes]:
    with lock:
        yield from content


def _digest(request: HttpRequest) -> str:
    # `draft` only asks for a receipt, and may be new at each click.
    values = sorted(each for each in request.POST.lists() if each[0] != "draft")
    digest = hashlib.sha256(json.dumps([request.get_full_path(), values]).encode())
    for _, files in request.FILES.lists():
        for file in files:
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "answers"
