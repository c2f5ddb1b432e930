from tests.table.dicebox.conftest import harl, lira, oren

__all__ = ["harl", "lira", "oren"]
