from io import BytesIO

from campaign.pictures.converting import convert
from campaign.pictures.limits import PORTRAIT
from rules.errors import Refusal


def portrait_from(picture: bytes) -> bytes:
    try:
        return picture and convert(BytesIO(picture), PORTRAIT, keep_ours=True)
    except Refusal as refusal:
        raise Refusal(f"“portrait”: {refusal.message}") from None
