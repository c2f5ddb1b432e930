from io import BytesIO

from PIL import Image

from characters.sheet import portraits
from rules.errors import Refusal

LARGEST_KEPT = 500_000


def portrait_from(picture: bytes) -> bytes:
    """One that Tenday made is kept as it is, as each new JPEG of it would be a little worse."""
    if not picture:
        return b""
    try:
        made_anew = portraits.to_portrait(BytesIO(picture))
    except Refusal as refusal:
        raise Refusal(f"“portrait”: {refusal.message}") from None
    with Image.open(BytesIO(picture), formats=portraits.FORMATS) as image:
        is_plain = (image.format, image.mode) == ("JPEG", "RGB") and not image.getexif()
        is_ours = is_plain and image.size == portraits.SIZE and len(picture) <= LARGEST_KEPT
    return picture if is_ours else made_anew
