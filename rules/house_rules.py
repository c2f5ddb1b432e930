"""A campaign's own changes to its game's catalogue."""

from rules.records import Record
from rules.schema import Catalogue


class HouseRules(Record):
    settings: dict[str, bool | int | str] = {}
    tables: dict[str, tuple[str, ...]] = {}
    """The rows that replace a table's own."""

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
