"""Refusing a request that is too large or one too many, before it takes a thread."""

import re
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache

from django.conf import settings
from django.http.cookie import parse_cookie
from django.urls import set_script_prefix

from campaigns.engine.live.stream import App, Receive, Scope, Send
from proscenium.refusals import Refused, over_limit
from rules import limits

COMMAND = re.compile(r"/tables/[0-9]+/do/")


class TokenBuckets:
    """A token bucket for each sender. One that has refilled is forgotten."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        # Each sender's tokens and when they were counted, the longest idle first.
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def left(self, sender: Hashable, now: float) -> float:
        left, then = self._left.get(sender, (self._burst, now))
        return min(self._burst, left + (now - then) * self._per_second)

    def spend(self, sender: Hashable, now: float) -> None:
        self._left[sender] = (self.left(sender, now) - 1, now)
        self._left.move_to_end(sender)
        while self.left(idlest := next(iter(self._left)), now) == self._burst:
            del self._left[idlest]

    def __len__(self) -> int:
        return len(self._left)


def within_limits(app: App, clock: Callable[[], float] = time.monotonic) -> App:
    addresses = TokenBuckets(limits.ADDRESS_BURST, limits.ADDRESS_PER_SECOND)
    browsers = TokenBuckets(limits.BROWSER_BURST, limits.BROWSER_PER_SECOND)

    def too_many(scope: Scope, headers: dict[str, str]) -> Refused | None:
        """A refused request spends nothing, so a runaway tab cannot use up its network's tokens."""
        buckets = [("network", addresses, (scope.get("client") or [""])[0])]
        if session := parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME):
            buckets.insert(0, ("browser", browsers, hash(session)))
        now = clock()
        for name, bucket, sender in buckets:
            if bucket.left(sender, now) < 1:
                reason = f"This {name} has sent too many requests. Wait a moment, then try again."
                return Refused(429, "Too much at once", reason)
        for _, bucket, sender in buckets:
            bucket.spend(sender, now)
        return None

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = _headers(scope)
            if refused := too_many(scope, headers) or _too_large(scope["path"], headers):
                return await refuse(refused, scope, send)
        return await app(scope, receive, send)

    return limited


def _headers(scope: Scope) -> dict[str, str]:
    return {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}


def _too_large(path: str, headers: dict[str, str]) -> Refused | None:
    if "transfer-encoding" in headers:
        # Django would read it as an empty form, and so roll a secret Fate in the open.
        return Refused(411, "That request could not be read", "Send a Content-Length, not chunks.")
    if not headers.get("content-type", "").startswith("multipart/form-data"):
        most = limits.FORM_BYTES
    else:
        most = limits.COMMAND_BYTES if COMMAND.search(path) else limits.REQUEST_BYTES
    # The server has refused a length that is not a number.
    if int(headers.get("content-length", 0)) <= most:
        return None
    return over_limit(limits.megabytes(most))


async def refuse(refused: Refused, scope: Scope, send: Send) -> None:
    headers = _headers(scope)
    if "text/html" in headers.get("accept", "") and "hx-request" not in headers:
        kind, body = "text/html", _page(refused)
    else:
        kind, body = "text/plain", f"{refused.reason}\n".encode()
    answer = {
        "content-type": f"{kind}; charset=utf-8",
        "content-length": str(len(body)),
        "cache-control": "no-store",
        **({"retry-after": "1"} if refused.status == 429 else {}),
        **({"connection": "close"} if refused.status == 408 else {}),
    }
    encoded = [(name.encode(), value.encode()) for name, value in answer.items()]
    await send({"type": "http.response.start", "status": refused.status, "headers": encoded})
    await send({"type": "http.response.body", "body": body})


@cache
def _page(refused: Refused) -> bytes:
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
    return refused.page().encode()
