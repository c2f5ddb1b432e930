"""The character file: a character as JSON, by the names that a player would type."""

from rules.formats.character_file.parsing import MAX_BYTES, PARTS, SHAPES
from rules.formats.character_file.reading import LoadedCharacter, read_character
from rules.formats.character_file.shape import (
    FORMAT,
    FileCharacter,
    FileItem,
    FileTrait,
    Listed,
    Name,
    Score,
    Typed,
    Whole,
)
from rules.formats.character_file.writing import write_character

__all__ = [
    "FORMAT",
    "MAX_BYTES",
    "PARTS",
    "SHAPES",
    "FileCharacter",
    "FileItem",
    "FileTrait",
    "Listed",
    "LoadedCharacter",
    "Name",
    "Score",
    "Typed",
    "Whole",
    "read_character",
    "write_character",
]
