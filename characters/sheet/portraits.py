"""Turning whatever picture someone has into a portrait."""

from io import SEEK_END, BytesIO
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


def read_picture(picture: IO[bytes]) -> Image.Image:
    """An upload as upright RGBA pixels, if it is within the limits for any picture."""
    if picture.seek(0, SEEK_END) > MAX_BYTES:
        raise Refusal(f"A picture can be at most {MAX_BYTES // 10**6} MB.")
    picture.seek(0)
    try:
        with Image.open(picture, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Refusal(TOO_LARGE)
            return _in_colour(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise Refusal(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That is not a picture that can be read. Use JPEG, PNG or WebP.") from None


def to_jpeg(image: Image.Image) -> bytes:
    """On white, and without the camera's notes on where it was taken."""
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    saved = BytesIO()
    flat.save(saved, "JPEG", quality=85)
    return saved.getvalue()


def to_portrait(picture: IO[bytes]) -> bytes:
    return to_jpeg(ImageOps.fit(read_picture(picture), SIZE, centering=(0.5, 0.3)))
