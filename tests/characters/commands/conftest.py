import json
from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def say():
    """Run a command, and give what it prints. pytest-django refuses any use of the database."""

    def run(*arguments):
        call_command(*map(str, arguments), stdout=(out := StringIO()))
        return out.getvalue()

    return run


@pytest.fixture
def ask(say):
    return lambda *arguments: json.loads(say(*arguments, "--json"))
