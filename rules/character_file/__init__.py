"""The character file: a character as JSON, by the names that a player would type."""

from rules.character_file.parsing import MAX_BYTES
from rules.character_file.reading import LoadedCharacter, read_character
from rules.character_file.shape import FileCharacter
from rules.character_file.writing import write_character

__all__ = ["MAX_BYTES", "FileCharacter", "LoadedCharacter", "read_character", "write_character"]
