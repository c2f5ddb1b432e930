"""Uploads eight of the largest pictures at once: `python -m benchmarks.pictures [FILE...]`."""

import json
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from statistics import median
from uuid import uuid4

from PIL import Image

from benchmarks.harness import Visitor, served, temporary_site, verdict
from benchmarks.memory import watching
from campaign.pictures.limits import MAX_BYTES

AT_ONCE, MOST_MEGABYTES, SLOWEST_PAGE = 8, 500, 1000
SIZES = {40: (7744, 5163), 64: (9248, 6936), 86: (10728, 8046), 200: (16320, 12240)}
KINDS: dict[str, tuple[int, str, str, dict[str, int]]] = {
    "JPEG": (200, "JPEG", "RGB", {}),
    "Progressive JPEG": (86, "JPEG", "RGB", {"progressive": True}),
    "PNG": (64, "PNG", "RGBA", {"compress_level": 1}),
    "WebP": (64, "WEBP", "RGBA", {"method": 0}),
    "GIF": (64, "GIF", "P", {}),
    "AVIF": (40, "AVIF", "RGB", {"speed": 10}),
}


def largest() -> Iterator[tuple[str, bytes]]:
    """Each has a patch of noise, and is padded to the largest size of file."""
    noise = Image.frombytes("RGB", (2400, 2400), os.urandom(3 * 2400**2))
    for name, (megapixels, kind, mode, options) in KINDS.items():
        image = Image.new(mode, SIZES[megapixels], "teal")
        image.paste(noise.convert(mode))
        image.save(file := BytesIO(), kind, **options)
        yield f"{name}, {megapixels} MP", file.getvalue().ljust(MAX_BYTES, b"\0")


def upload(visitor: Visitor, address: str, content: bytes) -> bool:
    """Whether it was kept."""
    from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

    body = encode_multipart(BOUNDARY, {"once": uuid4(), "picture": BytesIO(content)})
    headers = {"Content-Type": MULTIPART_CONTENT, "Accept": "application/json"}
    return bool(json.loads(visitor.ask("POST", address, body, headers).content)["markup"])


def main(files: list[str]) -> int:
    pictures = [(Path(file).name, Path(file).read_bytes()) for file in files] or [*largest()]
    peaks, slowest, refused = [], [], 0
    with temporary_site():
        from django.urls import reverse

        from benchmarks.party import studious_party

        dm = studious_party(4)
        address = reverse("journal:add_picture", args=[dm.campaign_id])
        home = dm.campaign.get_absolute_url()
        print("Eight of                  Kept  Seconds  MB added  Page, median ms  Slowest ms")
        for name, content in pictures:
            with served() as server, ThreadPoolExecutor(AT_ONCE) as threads:
                visitor = Visitor(server, dm.user)
                visitor.get(home)
                with watching(server, every=0.01) as growth:
                    start, times = time.monotonic(), []
                    sent = [
                        threads.submit(upload, visitor, address, content) for _ in range(AT_ONCE)
                    ]
                    while not all(each.done() for each in sent):
                        times.append(visitor.get(home).milliseconds)
                        time.sleep(0.1)
                kept, seconds = sum(each.result() for each in sent), time.monotonic() - start
            refused += AT_ONCE - kept
            peaks.append(growth.megabytes)
            slowest.append(max(times))
            print(
                f"{name:25} {kept:4} {seconds:8.0f} {peaks[-1]:9.0f} "
                f"{median(times):16.0f} {slowest[-1]:11.0f}",
                flush=True,
            )
    return verdict(
        {
            "All are kept": not refused,
            f"They add at most {MOST_MEGABYTES} MB to the site": max(peaks) <= MOST_MEGABYTES,
            f"Meanwhile a page answers within {SLOWEST_PAGE} ms": max(slowest) <= SLOWEST_PAGE,
        }
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
