"""The pieces of an expression, as patterns over `Source.plain`."""

import re


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


LETTER = r"[^\W\d_]"
WORD = rf"{LETTER}(?:{LETTER}|[\u0300-\u036f])*"
NUMBER = _token(r"\d+")
POOL = _token(r"(?:(?P<count>\d+) *)?d *(?:(?P<sides>\d+)|%)")
NO_SIDES = _token(rf"(?:\d+ *)?d(?!{LETTER})")
EXPLODE = _token("!")
# A bare d drops only when it touches the dice, as in 4d6d1: in "2d6 d8" a sign is missing.
SELECTION = _token(
    r"(?:(?P<keep>keep|k)|drop|d(?=[hl])|(?<! )d(?=\d))"
    r"(?: *(?:the +)?(?:(?P<high>highest|high|h)|(?P<low>lowest|low|l)))?"
    rf"(?!{LETTER})(?: *(?P<count>\d+))?"
)
PLUS_OR_MINUS = _token(r"[+-]")
TIMES_OR_OVER = _token(rf"[*/]|x(?!{LETTER})|x(?=d[\d%])")
OPENING, CLOSING = _token(r"[(\[]"), _token(r"[)\]]")
DICE = rf"(?<!{LETTER})d *[\d%]"
# Only quotes or a # make dice part of a label: elsewhere they were meant to be rolled.
HEADING = _token(rf"""(?![^:]*{DICE})(?=[^:]*{LETTER})([^:#"“„\[]+):""")
TAG = _token(
    rf"\[(?![^\]]*(?:{DICE}|- *\d))( *{LETTER}[^\[\]+*/]*)\]"
    r"""|["“„]([^"“”„]*)["”“]"""
    rf"|['‘]((?:[^'’]|(?<={LETTER})['’](?={LETTER}))*)['’]"
)
COMMENT = _token("#(.*)")
REPEAT = _token(r"\d+ *# *\d*d[\d%]")
CHAT_COMMAND = _token(r"(?:[/!.](?:roll|r)|roll) +(?=\S)")
FRACTION = _token(r"(?<=\d)[.,]\d+")
# A dash or slash with a space beside it is arithmetic, and never part of a name.
SUBJECT = r" *\( *[^\W_][^()]*\)"
NAME = _token(rf"{WORD}(?:(?: +|[-/'’]| *[&,!] *){WORD}|{SUBJECT}(?: *{WORD})?)*")
NAME_BREAK = _token(rf"(?<={LETTER}|[)\u0300-\u036f])(?!{LETTER}|[\u0300-\u036f])")
WORDS = _token(rf"{WORD}(?:(?: +|['’-])(?!d *[\d%]|x\b){WORD})*(?: *\({LETTER}[^()]*\))?")
