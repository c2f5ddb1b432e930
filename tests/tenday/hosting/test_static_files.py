import re
import shutil
from urllib.parse import urljoin

from tenday.hosting import static_files
from tests.factories import client_for


def test_a_change_to_an_imported_module_changes_every_address(table, settings, tmp_path):
    client = client_for(table.player)
    page = client.get(table.campaign.get_absolute_url()).text
    copy = shutil.copytree(settings.BASE_DIR / "static", tmp_path / "static")
    folder = f"/static/v-{static_files.version(copy)}/"

    assert set(re.findall(r"/static/.*?/", page)) == {folder}
    [live] = re.findall(r'src="(\S+/live\.js)"', page)
    assert client.get(urljoin(live, "./refresh.js")).status_code == 200

    with (copy / "js/morph.js").open("a") as module:
        module.write("// Upgraded\n")
    assert static_files.version(copy) not in folder


def test_a_page_from_before_an_upgrade_still_finds_its_files(client):
    for address in ("/static/icons.svg", "/static/v-0123456789/icons.svg"):
        assert client.get(address).status_code == 200
