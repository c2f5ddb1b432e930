"""What runs in the decoding process.

libvips shrinks a picture while it reads it, where Pillow would hold it whole, and a WebP four times
over. Pillow reads the header, and decodes the formats that libvips lacks or is wasteful with.
"""

from io import BytesIO

import pi_heif
import pyvips
from PIL import ExifTags, Image

from campaign.pictures.limits import (
    MAX_JPEG_MEGAPIXELS,
    MAX_MEGAPIXELS,
    MAX_SIDE,
    UNREADABLE,
    Target,
)
from rules.errors import Refusal

LOADERS = {"JPEG": "Jpeg", "MPO": "Jpeg", "PNG": "Png", "WEBP": "Webp", "GIF": "Nsgif"}
"""libvips's, by Pillow's name for the format. MPO is a JPEG with a second picture inside."""
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP")
FAULTS = (OSError, ValueError, SyntaxError, RuntimeError, EOFError, pyvips.Error)
QUALITY = 85
ROWS_AT_ONCE = 256
DISPLAY_P3 = 12
"""Its number among the colour primaries of ITU-T H.273, by which a HEIC may name it."""
HEADROOM = 0.3
"""The share of a portrait's spare height that is cut from its top, where the face usually is."""

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = None  # `_require_size` decides.
pyvips.cache_set_max(0)
pyvips.concurrency_set(1)
pyvips.operation_block_set("VipsForeignLoad", True)
for loader in LOADERS.values():
    pyvips.operation_block_set(f"VipsForeignLoad{loader}", False)


def converted(content: bytes, target: Target, *, keep_ours: bool) -> bytes:
    try:
        kind, is_ours = _inspect(content, target)
        if keep_ours and is_ours:
            _shrunk(content, kind, 100)
            return content
        return _encoded(_shrunk(content, kind, target.longest_side), target)
    except FAULTS:
        raise Refusal(UNREADABLE) from None


def _inspect(content: bytes, target: Target) -> tuple[str, bool]:
    """A picture's format, and whether it is already as the target would have it."""
    with Image.open(BytesIO(content), formats=FORMATS) as image:
        _require_size(image)
        is_ours = (
            max(image.size) <= target.longest_side
            and target.frame in (None, image.size)
            and image.format == target.format
            and image.mode in ("RGB", "RGBA")
            and len(content) <= target.most_bytes_kept
            and not getattr(image, "is_animated", False)
            and not image.info.keys() & {"exif", "xmp", "icc_profile"}
        )
        return str(image.format), is_ours


def _require_size(image: Image.Image) -> None:
    is_jpeg = image.format in ("JPEG", "MPO")
    # Rounded down, as cameras count: a 64-megapixel sensor has 9,248 × 6,936.
    if image.width * image.height // 10**6 > (MAX_JPEG_MEGAPIXELS if is_jpeg else MAX_MEGAPIXELS):
        raise Refusal(
            f"A picture can have at most {MAX_MEGAPIXELS} megapixels, "
            f"or {MAX_JPEG_MEGAPIXELS} as a JPEG."
        )
    if max(image.size) > MAX_SIDE:
        raise Refusal(f"A picture can be at most {MAX_SIDE:,} pixels wide or high.")


def _shrunk(content: bytes, kind: str, side: int) -> pyvips.Image:
    """Upright, in sRGB, and within a square."""
    options = {"size": "down", "output_profile": "srgb"}
    if kind in LOADERS:
        image = pyvips.Image.thumbnail_buffer(
            content, side, option_string="fail_on=error", **options
        )
    elif kind == "HEIF":
        # Its pixels are used where they lie, so it must live until the copy below is made.
        photo = pi_heif.open_heif(content)
        image = _from_heif(photo).thumbnail_image(side, **options)
    else:
        image = _from_pillow(content, kind).thumbnail_image(side, **options)
    return image.colourspace("srgb").copy_memory()


def _from_heif(photo: pi_heif.HeifFile) -> pyvips.Image:
    """libheif has turned it upright."""
    pixels, profile = photo.data, photo.info.get("icc_profile")
    if not profile and photo.info.get("nclx_profile", {}).get("color_primaries") == DISPLAY_P3:
        profile = pyvips.Operation.call("profile_load", "p3")
    return _from_pixels(pixels, photo.size, Image.getmodebands(photo.mode), profile)


def _from_pillow(content: bytes, kind: str) -> pyvips.Image:
    with Image.open(BytesIO(content), formats=[kind]) as image:
        mode, pixels = "RGBA" if image.has_transparency_data else "RGB", bytearray()
        for top in range(0, image.height, ROWS_AT_ONCE):
            rows = image.crop((0, top, image.width, min(top + ROWS_AT_ONCE, image.height)))
            pixels += rows.convert(mode).tobytes()
        whole = _from_pixels(pixels, image.size, len(mode), image.info.get("icc_profile"))
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    whole.set_type(pyvips.GValue.gint_type, "orientation", orientation)
    return whole


def _from_pixels(
    pixels: bytearray | memoryview, size: tuple[int, int], bands: int, profile: bytes | None
) -> pyvips.Image:
    image = pyvips.Image.new_from_memory(pixels, *size, bands, "uchar")
    image = image.copy(interpretation="srgb" if bands > 2 else "b-w")
    if profile:
        image.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    return image


def _encoded(image: pyvips.Image, target: Target) -> bytes:
    if target.frame:
        image = _framed(image, *target.frame)
    if target.format == "WEBP":
        return bytes(image.webpsave_buffer(Q=QUALITY, effort=2, keep="none"))
    return bytes(image.jpegsave_buffer(Q=QUALITY, background=[255], keep="none"))


def _framed(image: pyvips.Image, width: int, height: int) -> pyvips.Image:
    scale = min(image.width / width, image.height / height)
    across, down = max(1, round(width * scale)), max(1, round(height * scale))
    left, top = (image.width - across) // 2, int((image.height - down) * HEADROOM)
    return image.crop(left, top, across, down).thumbnail_image(width, height=height, size="force")
