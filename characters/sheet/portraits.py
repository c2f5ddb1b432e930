"""Turning whatever picture someone has into a portrait."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from rules.errors import Refusal

MAX_BYTES = 10_000_000
MAX_PIXELS = 40_000_000
SIZE = (480, 600)
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
TOO_LARGE = f"A picture can have at most {MAX_PIXELS // 1_000_000} megapixels."


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Pillow would clip 16-bit greys to white instead of scaling them.
        image = image.point(lambda grey: grey / 256)
    return image.convert("RGBA")


def to_portrait(picture: IO[bytes]) -> bytes:
    """A small upright JPEG, without the camera's notes on where it was taken."""
    try:
        with Image.open(picture, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Refusal(TOO_LARGE)
            upright = _in_colour(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise Refusal(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That is not a picture that can be read. Use JPEG, PNG or WebP.") from None
    cropped = ImageOps.fit(upright, SIZE, centering=(0.5, 0.3))
    portrait = Image.new("RGB", SIZE, "white")
    portrait.paste(cropped, mask=cropped)
    saved = BytesIO()
    portrait.save(saved, "JPEG", quality=85)
    return saved.getvalue()
