"""Making, opening and editing archives."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from campaign.models import Member
from tenday.archive.exporting import export_as, export_everything
from tenday.archive.importing import import_campaign

VERSION_1 = Path(__file__).with_name("version-1.zip")


def unwatched(done, total):
    assert 0 < done <= total


def exported(what):
    """Of a campaign, everything; of a member, what they may see."""
    file = BytesIO()
    if isinstance(what, Member):
        export_as(what, file, unwatched)
    else:
        export_everything(what.pk, file, unwatched)
    return file.getvalue()


def imported(content, dm):
    return import_campaign(BytesIO(content), dm, unwatched)


def opened(content):
    """Each file by its name: a table as its rows, the manifest as a dict, a picture as bytes."""
    with ZipFile(BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name, text in files.items():
        if name.endswith(".jsonl"):
            files[name] = [json.loads(line) for line in text.splitlines()]
        elif name.endswith(".json"):
            files[name] = json.loads(text)
    return files


def packed(files, method=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", method) as archive:
        for name, held in files.items():
            rows = [held] if isinstance(held, dict) else held
            is_json = isinstance(rows, list)
            archive.writestr(name, "\n".join(map(json.dumps, rows)) if is_json else held)
    return content.getvalue()


def timeless(content):
    files = opened(content)
    del files["manifest.json"]["exported_at"]
    return files


def as_text(content):
    return "\n".join(json.dumps(held, default=repr) for held in opened(content).values())
