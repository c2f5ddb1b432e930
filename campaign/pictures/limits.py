"""What a picture may be when it comes in, and what it is made into."""

from dataclasses import dataclass
from typing import Literal

MAX_BYTES = 30_000_000
MAX_MEGAPIXELS, MAX_JPEG_MEGAPIXELS = 64, 200
MAX_SIDE = 65_535
MAX_AVIF_MEGAPIXELS = 40
"""The AVIF decoder needs nine bytes of memory a pixel."""
MAX_PROGRESSIVE_SAMPLES = 130_000_000
"""A progressive JPEG is decoded whole. This is 86 megapixels at 4:2:0, or 43 at 4:4:4."""

UNREADABLE = "That is not a picture that can be read. Use JPEG, PNG, WebP or HEIC."
TOO_COSTLY = (
    "That picture is saved in a way that takes too much memory or time to open. "
    "Halve its width and height, or save it as PNG or as a JPEG that is not progressive."
)


@dataclass(frozen=True, slots=True)
class PictureFormat:
    format: Literal["JPEG", "WEBP"]
    longest_side: int
    frame: tuple[int, int] | None = None
    """The picture is cropped and scaled to exactly this width and height."""
    most_bytes_kept: int = MAX_BYTES
    """A larger file is not one that Tenday wrote."""


PORTRAIT = PictureFormat("JPEG", 2400, frame=(480, 600), most_bytes_kept=500_000)
# Enough to read the small names on a map.
IN_A_PAGE = PictureFormat("WEBP", 3200)
# The width of a book's text at about 200 dots an inch.
IN_A_BOOK = PictureFormat("JPEG", 1400)
