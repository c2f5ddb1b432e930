from django.db import connection
from django.db.migrations.loader import MigrationLoader


def test_the_extensions_are_ones_that_a_databases_owner_may_install(db):
    operations = MigrationLoader(connection).get_migration("search", "0001_initial").operations
    needed = {operation.name for operation in operations if hasattr(operation, "name")}
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT name FROM pg_available_extension_versions WHERE installed AND trusted"
        )
        assert {name for (name,) in cursor} >= needed == {"pg_trgm", "unaccent"}
