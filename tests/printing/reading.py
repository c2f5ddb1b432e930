"""Reads a PDF with poppler, as a viewer would."""

import re
import subprocess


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
