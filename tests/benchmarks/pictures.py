"""Peak memory while `serve` takes the largest pictures. Linux only.

python -m tests.benchmarks.pictures [PART OF A NAME]
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.support.server import Server
from tests.support.sites import Sitter

AT_ONCE = 4
PHOTO, SQUARE = (16320, 12240), (8000, 8000)
PROGRESSIVE = {"progressive": True, "subsampling": "4:4:4"}
# Memory follows the number of pixels and how they are stored, hardly what they show.
KINDS = {
    "PNG, 30 megapixels": ("RGBA", (6000, 5000), "PNG", {}),
    "JPEG, 200": ("RGB", PHOTO, "JPEG", {}),
    "PNG, 64": ("RGBA", SQUARE, "PNG", {}),
    "GIF, 64": ("L", SQUARE, "GIF", {}),
    "AVIF, 64": ("RGBA", SQUARE, "AVIF", {"speed": 10, "subsampling": "4:4:4"}),
    "WebP, 64": ("RGBA", SQUARE, "WEBP", {"lossless": True, "method": 0, "quality": 0}),
    "Progressive JPEG, 200": ("RGB", PHOTO, "JPEG", PROGRESSIVE),
    "Progressive CMYK JPEG, 200": ("CMYK", PHOTO, "JPEG", PROGRESSIVE),
}


def picture(mode, size, kind, options):
    fade = Image.radial_gradient("L").resize(size, Image.Resampling.NEAREST)
    encoded = BytesIO()
    Image.merge(mode, [fade] * len(mode)).save(encoded, kind, **options)
    return encoded.getvalue()


def resident(pid):
    """In bytes, with every process that it has started."""
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return own + sum(resident(child) for each in lists for child in each.read_text().split())
    return 0


def measure(server, director, content):
    def send():
        files = {"picture": ("picture", content)}
        director.do("add_handout", title="A map", files=files).raise_for_status()

    before, peak, start = resident(server.process.pid), 0, time.monotonic()
    with ThreadPoolExecutor(AT_ONCE) as phones:
        sent = [phones.submit(send) for _ in range(AT_ONCE)]
        while not all(each.done() for each in sent):
            peak = max(peak, resident(server.process.pid))
            time.sleep(0.005)
    for each in sent:
        each.result()
    return peak - before, (time.monotonic() - start) / AT_ONCE


def main(only=""):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--demo") as server,
        Sitter(server.seat_links["Director"]) as director,
    ):
        print(f"At rest: {resident(server.process.pid) / 10**6:,.0f} MB. {AT_ONCE} at once add:")
        for name, kind in KINDS.items():
            if only in name:
                added, seconds = measure(server, director, picture(*kind))
                print(f"{name:28}{added / 10**6:6,.0f} MB {seconds:5.1f} s each", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
