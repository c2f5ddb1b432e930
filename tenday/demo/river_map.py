"""A map of Hovair, drawn to stand in for one that a DM would upload."""

import math
from io import BytesIO
from random import Random

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from campaign.pictures.converting import convert
from campaign.pictures.limits import IN_A_PAGE

WIDTH, HEIGHT = 1400, 800
PAPER, INK, WATER, WOOD, ROOF = "#efe3c4", "#3b2f22", "#a9c3c4", "#7d8f5a", "#a5532f"
FONT = "fonts/eb-garamond-latin-600-normal.woff2"
LABELS = {
    "Hovair": (930, 110, 84),
    "The weir": (190, 590, 44),
    "The ferry": (760, 530, 44),
    "The Drowned Rat": (600, 195, 44),
    "Customs house": (1190, 325, 44),
    "To the sea": (1240, 640, 38),
}


def _river(x: float) -> float:
    return 410 + 70 * math.sin(x / 190 + 0.6) + x / 50


def draw_map() -> bytes:
    image, chance = Image.new("RGB", (WIDTH, HEIGHT), PAPER), Random(3031)  # noqa: S311
    draw = ImageDraw.Draw(image)
    along = range(-10, WIDTH + 11, 10)
    north, south = ([(x, _river(x) + side * (34 + x / 45)) for x in along] for side in (-1, 1))
    draw.polygon([*north, *reversed(south)], WATER, INK, 3)
    draw.line([(190, _river(190) - 52), (190, _river(190) + 52)], INK, 14)
    for y in range(-48, 49, 16):
        draw.circle((760, _river(760) + y), 4, INK)
    for left, top, across in ((70, 90, 300), (330, 660, 720)):
        trees = [(top + chance.randrange(80), left + chance.randrange(across)) for _ in range(34)]
        for y, x in sorted(trees):
            draw.polygon([(x - 15, y + 20), (x, y - 22), (x + 15, y + 20)], WOOD, INK, 2)
    for x in range(690, 1030, 42):
        for back in (88, 140)[: 1 + (x > 780)]:
            eaves = _river(x) - back - chance.randrange(10)
            draw.rectangle((x - 14, eaves, x + 14, eaves + 22), PAPER, INK, 2)
            draw.polygon([(x - 19, eaves), (x, eaves - 18), (x + 19, eaves)], ROOF, INK, 2)
    for label, (x, y, size) in LABELS.items():
        draw.text((x, y), label, INK, ImageFont.truetype(str(finders.find(FONT)), size), "mm")
    draw.rectangle((0, 0, WIDTH, HEIGHT), outline=PAPER, width=22)
    draw.rectangle((22, 22, WIDTH - 22, HEIGHT - 22), outline=INK, width=3)
    picture = BytesIO()
    image.save(picture, "BMP")
    return convert(picture, IN_A_PAGE)
