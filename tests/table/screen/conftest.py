from tests.characters.conftest import every_state_is_the_sum_of_its_ledger, lira, private_sheets

__all__ = ["every_state_is_the_sum_of_its_ledger", "lira", "private_sheets"]
