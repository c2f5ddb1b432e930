"""Growing older, in any game whose sheet has an age."""

import re

from rules.character.state import State

WHOLE_NUMBER = re.compile(r"(?<![\d,.])\d{1,5}(?![,.]?\d)")


def a_year_older(state: State) -> tuple[State, int | None]:
    """With the new age, if the sheet gives a number. Words around it, as in "about 20", stay."""
    written = state.details.get("age", "")
    if not (found := WHOLE_NUMBER.search(written)):
        return state, None
    age = int(found[0]) + 1
    older = f"{written[: found.start()]}{age}{written[found.end() :]}"
    return state.put("details", "age", older), age
