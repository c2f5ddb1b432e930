"""A campaign's own changes to its game's catalogue."""

from collections.abc import Sequence
from typing import Self

from rules import formulas
from rules.errors import Refusal
from rules.names import either
from rules.schema import Catalogue, Setting, Table
from rules.state import Changeable

MAX_ROWS = 100
MAX_ROW = 500


def _tidy_formula(setting: Setting, typed: str) -> str:
    formula = " ".join(typed.translate(str.maketrans("×÷−", "*/-")).lower().split())
    if unknown := formulas.names(formula) - set(setting.reads):
        known = f"It can use {either(setting.reads, 'and')}." if setting.reads else ""
        raise Refusal(f"The formula does not know {either(sorted(unknown))}. {known}".strip())
    formulas.evaluate(formula, dict.fromkeys(setting.reads, 11))
    return formula


class HouseRules(Changeable):
    """Only what differs from the game, so that a correction to the game reaches the rest."""

    settings: dict[str, bool | int | str] = {}
    tables: dict[str, tuple[str, ...]] = {}
    """The rows that replace a table's own."""

    def with_setting(self, setting: Setting, value: bool | int | str) -> Self:
        if isinstance(value, str):
            value = _tidy_formula(setting, value)
        others = {key: kept for key, kept in self.settings.items() if key != setting.key}
        return self.but(
            settings=others if value == setting.value else others | {setting.key: value}
        )

    def with_table(self, table: Table, typed: Sequence[str]) -> Self:
        """No rows at all bring the game's own back."""
        rows = tuple(" ".join(row.split()) for row in typed if row.strip()) or table.rows
        if len(rows) > MAX_ROWS or max(map(len, rows)) > MAX_ROW:
            raise Refusal(f"A table has at most {MAX_ROWS} rows, of {MAX_ROW} characters each.")
        others = {key: kept for key, kept in self.tables.items() if key != table.key}
        return self.but(tables=others if rows == table.rows else others | {table.key: rows})

    def laid_over(self, catalogue: Catalogue) -> Catalogue:
        settings = tuple(
            setting.model_copy(update={"value": self.settings.get(setting.key, setting.value)})
            for setting in catalogue.settings
        )
        tables = tuple(
            table.model_copy(update={"rows": self.tables.get(table.key, table.rows)})
            for table in catalogue.tables
        )
        return catalogue.model_copy(update={"settings": settings, "tables": tables})
