"""`version-2.zip` stands for the archives of that version. Never write it anew."""

from tests.release_1.test_opening import losses
from tests.tenday.archive.archives import VERSION_1, exported, imported, opened


def test_it_imports_whole(importer):
    content = VERSION_1.with_name("version-2.zip").read_bytes()
    then, now = opened(content), opened(exported(imported(content, importer)))

    assert then.pop("manifest.json")["version"] == 2
    then["people.jsonl"][0]["name"] = "Morgan"
    assert [*losses(then, now, ())] == []
