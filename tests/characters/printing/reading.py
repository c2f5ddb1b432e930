"""Reads a PDF with poppler, as a viewer would."""

import re
import subprocess
import zlib
from html import unescape


def poppler(pdf, *command):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def pages_of(pdf):
    """The text within each page's edges, with runs of white space made one space."""
    text = poppler(pdf, "pdftotext", "-layout", "-", "-")
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def paper_of(pdf):
    return set(re.findall(r"pts \((\w+)\)", poppler(pdf, "pdfinfo", "-l", "99", "-")))


def pictures_in(pdf):
    return poppler(pdf, "pdfimages", "-list", "-").count(" image ")


def facts_of(pdf):
    lines = poppler(pdf, "pdfinfo", "-").splitlines()
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def bookmarks_of(pdf):
    """The page of each outermost bookmark, by its title."""
    xml = poppler(pdf, "pdftohtml", "-xml", "-i", "-stdout", "-", "unused")
    outermost = re.sub(r"(?s)<outline>.*?</outline>", "", xml.partition("<outline>")[2])
    return {unescape(title): int(page) for page, title in re.findall(r'"(\d+)">(.*)<', outermost)}


def tagged(pdf, tag):
    """The text of each element of the structure tree that has this tag, in reading order."""
    tree = poppler(pdf, "pdfinfo", "-struct-text", "-")
    elements = re.findall(rf"(?m)^( *){tag}\b.*\n((?:\1 .*\n)*)", tree)
    return [" ".join("".join(re.findall(r'"(.*)"', inner)).split()) for _, inner in elements]


def strings_of(pdf, key):
    """Every string that the PDF's dictionaries hold under a key. Poppler shows no Alt or TU."""
    packed = re.findall(rb"(?s)/ObjStm.*?stream\n(.*?)\nendstream", pdf)
    objects = b"".join(map(zlib.decompress, packed)).decode("latin-1")
    found = re.findall(rf"/{key} ?(?:\(((?:\\.|[^\\)])*)\)|<(\w+)>)", objects)
    return [
        bytes.fromhex(wide).decode("utf-16") if wide else re.sub(r"\\(.)", r"\1", plain)
        for plain, wide in found
    ]
