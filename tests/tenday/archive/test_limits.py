"""The browser's limits, which the command does not have."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.errors import Refusal
from tenday.archive import limits
from tenday.archive.exporting import export_everything
from tenday.hosting import database
from tests.factories import client_for, form
from tests.tenday.archive.archives import VERSION_1, imported, unwatched


def with_files(extra):
    content = BytesIO(VERSION_1.read_bytes())
    with ZipFile(content, "a", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, held in extra.items():
            archive.writestr(name, held)
    return content


@pytest.mark.parametrize(("quota", "most"), [(2000, 4e9), (10, 200e6), (0, float("inf"))])
def test_the_limit_is_twice_the_quota_and_at_least_200_mb(settings, quota, most):
    settings.QUOTA_MB = quota
    assert limits.max_bytes() == most


def test_a_small_file_that_unpacks_past_the_limit_is_refused_unopened_but_not_by_the_command(
    importer, settings, monkeypatch
):
    settings.QUOTA_MB = 100
    content = with_files({"pictures/9.webp": bytes(200_000_000)}).getvalue()
    opened, open_ = [], ZipFile.open
    monkeypatch.setattr(
        ZipFile, "open", lambda zip_, e: opened.append(e.filename) or open_(zip_, e)
    )

    sent = form(archive=SimpleUploadedFile("ferry.zip", content))
    answer = client_for(importer).post(reverse("archive:import"), sent)

    [error] = answer.context["form"].errors["archive"]
    assert "at most 200 MB unpacked, and this one is 201 MB" in error
    assert "import_campaign" in error
    assert opened == ["manifest.json"]
    assert imported(content, importer).name == "The Ferry at Hovair"


def test_pictures_past_the_importers_quota_are_refused_beside_the_field(importer, settings):
    settings.QUOTA_MB = 1
    content = with_files({"pictures/9.webp": bytes(1_000_000)}).getvalue()
    sent = form(archive=SimpleUploadedFile("ferry.zip", content))
    answer = client_for(importer).post(reverse("archive:import"), sent)
    assert "pictures past the 1 MB" in answer.context["form"].errors["archive"][0]


def test_a_vast_directory_is_refused_unread(monkeypatch):
    content = with_files({f"{n:060000}": b"" for n in range(170)})
    monkeypatch.setattr(limits, "Archive", None)
    with pytest.raises(Refusal, match="at most 50,000 files"):
        limits.check_upload(content)


def test_an_archive_that_the_disk_has_no_room_for_is_refused(monkeypatch):
    monkeypatch.setattr(database, "has_less_room_than", lambda size: size > 110_000_000)
    limits.check_upload(with_files({}))
    with pytest.raises(Refusal, match="no room"):
        limits.check_upload(with_files({"pictures/9.webp": bytes(10_000_000)}))


def test_an_export_warns_only_if_the_browser_would_refuse_it(table, monkeypatch):
    assert export_everything(table.campaign.pk, BytesIO(), unwatched).warning == ""
    monkeypatch.setattr(limits, "max_bytes", lambda: 100)
    assert "import_campaign" in export_everything(table.campaign.pk, BytesIO(), unwatched).warning
