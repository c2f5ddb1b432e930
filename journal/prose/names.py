"""When two spellings are the same name."""

import re
import unicodedata
from functools import lru_cache

from campaign.models import NAME_LENGTH
from rules.names import plain

NUMBER = re.compile(r"((?<!\w)[-+]\d+|\d+)")


@lru_cache(maxsize=32_768)
def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation.

    Numbers stay apart and keep their signs, as "Winter 1, 212" is not "Winter 12, 12".
    """
    pieces = NUMBER.split(unicodedata.normalize("NFKC", name).replace("−", "-"))
    pieces[::2] = map(plain, pieces[::2])
    return (" ".join(filter(None, pieces)) or "".join(name.split()))[:NAME_LENGTH]


def linkable(title: str) -> str:
    """A title made safe to write in `[[ ]]`. It still folds to the same name."""
    return " ".join(title.translate(str.maketrans("[]|", "()/")).split())
