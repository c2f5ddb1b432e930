"""Coats of arms, drawn to stand in for the demo's portraits."""

from io import BytesIO

from PIL import Image, ImageDraw

from campaign.pictures.converting import convert
from campaign.pictures.limits import PORTRAIT

WIDTH, HEIGHT = 1200, 1500
BAND = 220


def draw_arms(field: str, metal: str, charge: str) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), field)
    draw = ImageDraw.Draw(image)
    middle = WIDTH // 2
    match charge:
        case "bend":
            draw.line([(-BAND, -BAND), (WIDTH + BAND, HEIGHT + BAND)], metal, BAND)
        case "chevron":
            draw.polygon(
                [(0, 1100), (middle, 400), (WIDTH, 1100), (WIDTH, 1400), (middle, 700), (0, 1400)],
                metal,
            )
        case "cross":
            draw.line([(middle, 0), (middle, HEIGHT)], metal, BAND)
            draw.line([(0, middle), (WIDTH, middle)], metal, BAND)
        case _:
            draw.circle((middle, 700), 360, metal)
            draw.circle((middle + 150, 610), 300, field)
    picture = BytesIO()
    image.save(picture, "BMP")
    return convert(picture, PORTRAIT)
