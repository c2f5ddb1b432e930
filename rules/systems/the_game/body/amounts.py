"""Amounts, in words."""

from rules.values import counted

HOUR = 60
DAY = 24 * HOUR


def activity_penalties(number: int) -> str:
    return f"{number} Activity {'Penalty' if number == 1 else 'Penalties'}"


def duration(minutes: int) -> str:
    hours, rest = divmod(max(0, minutes), HOUR)
    parts = [counted(hours, "hour")] if hours else []
    parts += [counted(rest, "minute")] if rest else []
    return " ".join(parts) or "0 hours"


def sentences(*told: str) -> str:
    return " ".join(f"{text.rstrip('.')}." for text in told if text)
