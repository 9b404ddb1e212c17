"""Redraws many pictures in one other process. It is run as a program, so it imports no Django.

A picture and its answer each travel as a `_HEADER` and then their bytes.
"""

import struct
import subprocess
import sys
import threading
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO

from PIL import Image

from campaigns.engine import redrawing
from campaigns.engine.redrawing import PictureError
from rules import limits

# Whether the bytes are a picture and not a reason, and how many there are.
_HEADER = struct.Struct("<?Q")


class Redrawer:
    """Starts its process for the first picture, and again if one of them brings it down."""

    def __init__(self, longest_side: int) -> None:
        self._longest_side = longest_side
        self._process: subprocess.Popen[bytes] | None = None

    def redraw(self, content: bytes) -> bytes:
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-m", __name__, str(self._longest_side)],
            cwd=Path(__file__).parents[3],  # `-m` imports from here first.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert process.stdin
        assert process.stdout
        watch = threading.Timer(limits.PICTURE_SECONDS, process.kill)
        watch.start()
        try:
            _send(process.stdin, content)
            is_picture, answer = _receive(process.stdout)
        except (OSError, EOFError):
            self.close()
            raise PictureError("It took too much time or memory. Shrink it first.") from None
        finally:
            watch.cancel()
        if not is_picture:
            raise PictureError(answer.decode())
        return answer

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _send(pipe: IO[bytes], content: bytes, *, is_picture: bool = True) -> None:
    pipe.writelines([_HEADER.pack(is_picture, len(content)), content])
    pipe.flush()


def _receive(pipe: IO[bytes]) -> tuple[bool, bytes]:
    is_picture, size = _HEADER.unpack(_exactly(pipe, _HEADER.size))
    return is_picture, _exactly(pipe, size)


def _exactly(pipe: IO[bytes], size: int) -> bytes:
    if len(content := pipe.read(size)) < size:
        raise EOFError
    return content


def _drawn(content: bytes, longest_side: int) -> bytes:
    """One that an export wrote is kept as it is, or it would blur a little at each round trip."""
    drawn = redrawing.draw(BytesIO(content), longest_side)
    is_only_pixels = content[8:16] == b"WEBPVP8 " and content[16:20] == _size(len(content) - 20)
    if is_only_pixels and len(content) <= limits.STORED_PICTURE_BYTES:
        with Image.open(BytesIO(content), formats=["WEBP"]) as image:
            return content if max(image.size) <= longest_side else drawn
    return drawn


def _size(count: int) -> bytes:
    return max(count, 0).to_bytes(4, "little")


def _serve(longest_side: int) -> None:
    while True:
        _, content = _receive(sys.stdin.buffer)
        try:
            _send(sys.stdout.buffer, _drawn(content, longest_side))
        except PictureError as error:
            _send(sys.stdout.buffer, str(error).encode(), is_picture=False)


if __name__ == "__main__":
    redrawing.limit_this_process()
    with suppress(EOFError, KeyboardInterrupt, BrokenPipeError):
        _serve(int(sys.argv[1]))
