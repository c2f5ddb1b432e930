"""The calendars that ship with Tenday, one TOML file each."""

import tomllib
from functools import cache
from importlib.resources import files

from calendar_app.arithmetic import Calendar

PRESETS = ("riverish", "gregorian")


@cache
def load_preset(key: str) -> Calendar:
    text = files(__name__).joinpath(f"{key}.toml").read_text(encoding="utf-8")
    return Calendar.model_validate(tomllib.loads(text))
