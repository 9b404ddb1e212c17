"""Caches for work on texts. One text may be 500,000 characters, so they are bounded in bytes."""

import sys
from collections.abc import Callable, Hashable
from hashlib import blake2b
from threading import Condition
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

from rules.limits import MB

Work = TypeVar("Work", bound=Callable[..., Any])
# About what a key and its place in the cache take.
_AN_ENTRY = 400


def digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=20).digest()


def remembered(
    megabytes: int, *, size: Callable[[Any], int] = sys.getsizeof
) -> Callable[[Work], Work]:
    """For a function whose first argument is a text, of which only a digest is kept.

    Threads that ask for the same thing at once wait for the first of them to work it out.
    """
    cache: LRUCache[Hashable, Any] = LRUCache(megabytes * MB, lambda it: size(it) + _AN_ENTRY)
    return cast("Callable[[Work], Work]", cached(cache, _key, condition=Condition()))


def _key(text: str, *others: Hashable, **named: Hashable) -> Hashable:
    return digest(text), others, tuple(named.items())
