"""House rules as one TOML file, which people can read and edit."""

from rules.house_rules.file.reading import MAX_BYTES, read_rules
from rules.house_rules.file.writing import write_rules

__all__ = ["MAX_BYTES", "read_rules", "write_rules"]
