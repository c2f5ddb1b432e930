from tests.calendar_app.conftest import desk
from tests.characters.conftest import every_state_is_the_sum_of_its_ledger, lira, private_sheets

__all__ = ["desk", "every_state_is_the_sum_of_its_ledger", "lira", "private_sheets"]
