"""House rules as one TOML file, which people can read and edit."""

from rules.formats.house_rules_file.reading import MAX_BYTES, read_rules
from rules.formats.house_rules_file.writing import write_rules

__all__ = ["MAX_BYTES", "read_rules", "write_rules"]
