"""Converting a picture, whatever it is for."""

import random
import struct
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import psutil
import pytest
from PIL import ExifTags, Image

from campaign.pictures import converting
from campaign.pictures.limits import IN_A_BOOK, IN_A_PAGE, PORTRAIT
from rules.errors import Refusal
from tests.journal.prose.writing import picture_file

HEIC = Path(__file__).with_name("sideways-p3.heic")
"""128 × 64, P3_RED on the left and blue on the right, to be turned a quarter clockwise."""
# By the matrix of CSS Color 4, these are one colour.
P3_RED, SRGB_RED = (211, 51, 37), (230, 20, 20)


def converted(file, target=IN_A_PAGE):
    return Image.open(BytesIO(converting.convert(file, target)))


def display_p3():
    """An ICC profile with Display P3's primaries, adapted to D50, and sRGB's curve."""

    def fixed(*numbers):
        return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)

    white = fixed(0.9642, 1, 0.8249)
    curve = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    xyz = b"XYZ \0\0\0\0"
    tags = {
        b"wtpt": xyz + white,
        b"rXYZ": xyz + fixed(0.5151, 0.2412, -0.0011),
        b"gXYZ": xyz + fixed(0.2920, 0.6922, 0.0419),
        b"bXYZ": xyz + fixed(0.1571, 0.0666, 0.7841),
        **dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve),
    }
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, content in tags.items():
        table += name + struct.pack(">II", start + len(body), len(content))
        body += content
    header = struct.pack(">I4x4s12s12x4s28x", start + len(body), b"\4", b"mntrRGB XYZ ", b"acsp")
    return (header + white).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
@pytest.mark.parametrize("target", [IN_A_PAGE, PORTRAIT], ids=["page", "portrait"])
def test_display_p3_keeps_its_colours_and_a_sideways_photo_stands_up(kind, target):
    photo, notes = Image.new("RGB", (100, 80), "blue"), Image.Exif()
    photo.paste(P3_RED, (0, 0, 50, 80))
    notes[ExifTags.Base.Orientation] = 6
    photo.save(file := BytesIO(), kind, quality=100, exif=notes, icc_profile=display_p3())
    image = converted(file, target)
    assert image.size == (target.frame or (80, 100))
    assert image.getpixel((image.width - 9, 9)) == pytest.approx(SRGB_RED, abs=5)
    assert not image.info.keys() & {"exif", "icc_profile"}


def test_a_heic_stands_up_in_its_own_colours_without_its_notes():
    content = converting.convert(BytesIO(HEIC.read_bytes()), IN_A_PAGE)
    image = Image.open(BytesIO(content))
    assert image.size == (64, 128)
    assert image.getpixel((32, 20)) == pytest.approx(SRGB_RED, abs=5)
    assert b"Telltale" not in content


def test_a_profile_that_makes_no_sense_is_ignored():
    image = converted(picture_file(kind="JPEG", colour="blue", icc_profile=b"nonsense" * 40))
    assert image.getpixel((9, 9)) == pytest.approx((0, 0, 255), abs=4)


def test_what_is_transparent_is_white_on_paper():
    clear = picture_file(mode="RGBA", colour=(0, 0, 0, 0))
    assert converted(clear, IN_A_BOOK).getpixel((9, 9)) == (255, 255, 255)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(8000, 6000), (16320, 12240)], ids=["48 MP", "200 MP"])
def test_a_phones_largest_photo_is_scaled_down(size):
    assert converted(picture_file(size, "JPEG", "L", 90)).size == (3200, 2400)


def test_a_large_gif_is_scaled_down_whole():
    drawing = Image.new("P", (7001, 701), "blue")
    drawing.paste(drawing.palette.getcolor((255, 0, 0)), (3500, 350, 7001, 701))
    drawing.save(file := BytesIO(), "GIF")
    image = converted(file)
    assert image.size == pytest.approx((3200, 320), abs=1)
    assert image.getpixel((1590, 150)) == pytest.approx((0, 0, 255), abs=5)
    assert image.getpixel((3195, 315)) == pytest.approx((255, 0, 0), abs=5)


def test_a_photo_of_12_mb_is_kept():
    noise = Image.frombytes("L", (4000, 3000), random.Random(1).randbytes(12_000_000))
    noise.save(file := BytesIO(), "JPEG", quality=100)
    assert file.tell() > 12_000_000
    assert converted(file, PORTRAIT).size == (480, 600)


def test_a_picture_past_a_limit_is_refused_by_its_header():
    jpeg = picture_file((60, 40), "JPEG").read()
    vast = jpeg.replace(struct.pack(">HH", 40, 60), struct.pack(">HH", 10_050, 20_000))
    with pytest.raises(Refusal, match="64 megapixels, or 200 as a JPEG"):
        converted(BytesIO(vast))
    progressive = picture_file((60, 40), "JPEG", progressive=True, subsampling=0).read()
    vast = progressive.replace(struct.pack(">HH", 40, 60), struct.pack(">HH", 5_001, 10_000))
    with pytest.raises(Refusal, match="not progressive"):
        converted(BytesIO(vast))
    with pytest.raises(Refusal, match="65,535 pixels wide or high"):
        converted(picture_file((1, 65_536)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "HEIC"])
def test_a_picture_that_is_cut_short_is_refused(kind):
    if kind == "HEIC":
        whole = HEIC.read_bytes()
    else:
        noise = Image.frombytes("RGB", (99, 99), random.Random(1).randbytes(3 * 99 * 99))
        noise.save(file := BytesIO(), kind)
        whole = file.getvalue()
    with pytest.raises(Refusal, match="not a picture that can be read"):
        converted(BytesIO(whole[: len(whole) * 9 // 10]))


def test_a_damaged_avif_is_refused():
    header, mark, pixels = picture_file(kind="AVIF").read().partition(b"mdat")
    with pytest.raises(Refusal, match="not a picture that can be read"):
        converted(BytesIO(header + mark + b"\xff" * len(pixels)), PORTRAIT)


@pytest.mark.parametrize("target", [IN_A_PAGE, PORTRAIT], ids=["page", "portrait"])
def test_a_file_keeps_tendays_own_picture_as_it_is_and_any_other_is_converted(target):
    ours = converting.convert(picture_file(), target, keep_ours=True)
    assert Image.open(BytesIO(ours)).format == target.format
    assert converting.convert(BytesIO(ours), target, keep_ours=True) == ours


def test_pictures_that_arrive_together_take_turns_in_one_process(monkeypatch):
    monkeypatch.setattr(converting, "DECODERS", replace(converting.DECODERS))
    before = set(psutil.Process().children())
    with ThreadPoolExecutor(8) as threads:
        images = threads.map(converted, [picture_file((n, 9)) for n in range(1, 9)])
        assert [image.width for image in images] == [1, 2, 3, 4, 5, 6, 7, 8]
        started = set(psutil.Process().children()) - before
        assert sum("campaign.subprocesses" in each.cmdline() for each in started) == 1


def test_a_picture_that_needs_too_much_memory_is_refused_with_a_way_forward(monkeypatch):
    monkeypatch.setattr(converting, "DECODERS", replace(converting.DECODERS, megabytes=1))
    with pytest.raises(Refusal, match="Halve its width and height"):
        converted(picture_file())
