"""The whole cast meets every action, without a view. A new action needs a line in `cases/`."""

import re
from copy import copy
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from uuid import uuid4

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Max, Model

from campaign.events.models import OutboxEvent
from campaign.models import Campaign, Member, Role
from rules.errors import Refusal
from tests.actions import cases
from tests.actions.expected import DONE, FORBIDDEN, HIDDEN, REFUSED
from tests.actions.scene import Scene
from tests.campaign.events.support import assert_known_as_shown

DECLARATION = re.compile(r"(?ms)^@action\(.*?^def (\w+)|^(\w+) = action\(")
CASES = [
    case
    for module in iter_modules(cases.__path__)
    for case in import_module(f"{cases.__name__}.{module.name}").CASES
]


def declared_actions():
    """Every `@action(...)` in the source, and every `name = action(...)(work)`."""
    root = Path(settings.BASE_DIR)
    packages = (path.parent for path in root.glob("*/__init__.py") if path.parent.name != "tests")
    for file in (file for package in packages for file in package.rglob("*.py")):
        source, module = file.read_text(), ".".join(file.relative_to(root).with_suffix("").parts)
        for names in DECLARATION.findall(source):
            yield getattr(import_module(module), "".join(names))


def test_every_action_has_a_case_that_someone_may_do():
    assert set(declared_actions()) == {case.service for case in CASES if DONE in case.results}


def stored():
    """A digest of each table."""
    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    digest = "(SELECT sum(hashtext(row::text)) FROM {} row)"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(digest.format, tables))}")
        return dict(zip(tables, cursor.fetchone(), strict=True))


def result(case, member, arguments, readers=()):
    """How it ends. Whatever was done is taken back, but a refusal must leave nothing by itself."""
    undo = transaction.savepoint()
    told = OutboxEvent.objects.aggregate(latest=Max("pk", default=0))["latest"]
    try:
        case.service(member, uuid4(), **arguments)
    except Refusal as refusal:
        return type(refusal).__name__ if type(refusal).__name__ in (FORBIDDEN, HIDDEN) else REFUSED
    if not OutboxEvent.objects.filter(pk__gt=told):
        untold = stored()
        transaction.savepoint_rollback(undo)
        changed = {table for table, digest in stored().items() if digest != untold[table]}
        assert changed == {"campaign_action"}, "An action must tell the outbox what it did."
    for reader in readers:
        assert_known_as_shown(reader)
    transaction.savepoint_rollback(undo)
    return DONE


def is_row(argument):
    return isinstance(argument[0] if isinstance(argument, list) and argument else argument, Model)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_each_of_the_cast_fares_as_the_table_says(db, case):
    scene, elsewhere = Scene("here", case.game), Scene("elsewhere", case.game)
    arguments = case.arguments(scene)
    rows = [name for name, given in arguments.items() if is_row(given) and not case.about]
    theirs = case.arguments(elsewhere) if rows else {}
    dm_of_both = elsewhere.campaign.members.create(user=scene.dm.user, role=Role.DM)
    removed, previewed = scene.seat(Role.DM), copy(scene.player)
    Member.objects.filter(pk=removed.pk).delete()
    previewed.is_previewed = True
    before = stored()

    for who, expected in case.results._asdict().items():
        reader = Member.objects.filter(pk=scene.other.pk)
        assert result(case, getattr(scene, who), arguments, reader) == expected, who
    assert result(case, removed, arguments) == HIDDEN
    assert result(case, previewed, arguments) == FORBIDDEN
    for name in rows:
        for stranger in (elsewhere.dm, dm_of_both):
            assert result(case, stranger, theirs | {name: arguments[name]}) == HIDDEN, name
    assert stored() == before

    Campaign.everything.update(archived=True)
    for who, expected in case.results._asdict().items():
        if expected == DONE:
            in_the_archive = result(case, getattr(scene, who), arguments)
            assert in_the_archive == (DONE if case.when_archived else REFUSED), who
