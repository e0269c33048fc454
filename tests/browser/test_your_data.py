import csv
import io
import json
import zipfile

import pytest
from playwright.sync_api import expect
from streamlit import config
from streamlit.testing.v1 import AppTest

from neurosem_core.atlas.store import ATLAS
from neurosem_core.paths import APP_DIR
from pages.shared.library import atlas_shelf


def upload(dashboard, which, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    dashboard.page.locator("input[type=file]").nth(which).set_input_files(file)


def test_upload_preview_build_cancel_resume_and_open(dashboard, small_corpus_file):
    articles = [json.loads(line)["text"] for line in small_corpus_file.read_bytes().splitlines()[:200]]
    table = io.StringIO()
    csv.writer(table, delimiter=";").writerows([("Half", "Text"), *((n % 2, text) for n, text in enumerate(articles))])
    page = dashboard.open("your_data")
    upload(dashboard, 0, "wrong.txt", "fine\ncafé".encode("cp1252"))
    expect(page.get_by_test_id("stAlert")).to_contain_text("wrong.txt, line 2")
    assert "neurosem-" not in page.get_by_test_id("stAlert").inner_text()

    page = dashboard.open("your_data")
    upload(dashboard, 0, "halves.csv", table.getvalue().encode())
    expect(page.get_by_text("What it will take")).to_be_visible()
    assert " ".join(articles[0].split()[:5]) in dashboard.text
    page.get_by_role("combobox", name="A space for each").click()
    page.get_by_role("option", name="Half").click()
    expect(page.get_by_text("0 (100), 1 (100)")).to_be_visible()
    page.get_by_role("button", name="Build").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_text("Making “halves”")).to_be_visible()

    page.goto("about:blank")
    page.goto(f"{dashboard.server.url}/your_data")
    page.get_by_role("button", name="Explore it").click()
    page.wait_for_url("**/?atlas=halves")
    dashboard.settle()
    dashboard.go("your_data")
    assert "atlas=halves" in page.url
    assert "by Half" in page.locator(".st-key-open-atlas-card").inner_text()


def test_import_switch_export_and_delete(dashboard):
    page = dashboard.open("your_data")
    page.get_by_role("tab", name="Import vectors").click()
    upload(dashboard, 1, "odd.vec", b"=1+1 1 0\nnull 1 1\n007 0 1\nnull 2 2\n")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("button", name="Dismiss").click()
    page.locator(".st-key-open-odd").get_by_role("button").click()
    card = page.locator(".st-key-open-atlas-card")
    # While the page reruns, the card that was open before is still there.
    expect(card.filter(has_text="1 duplicate")).to_be_visible()
    page.get_by_role("tab", name="Export").click()
    dashboard.settle()
    saved = zipfile.ZipFile(io.BytesIO(dashboard.download(page.get_by_role("button", name="Download as zip"))))
    assert saved.read("words.csv").decode("utf-8-sig").split() == ["word,rank", "'=1+1,1", "null,2", "007,3"]
    card.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Delete").click()
    expect(card.filter(has_text="embedded")).to_be_visible()
    dashboard.settle()
    dashboard.go("?atlas=odd")
    assert 'no atlas "odd"' in dashboard.text


@pytest.mark.parametrize(
    ("address", "allowed", "trusted"),
    [("127.0.0.1", "", True), ("0.0.0.0", "", False), (None, "", False), ("0.0.0.0", "1", True)],
)
def test_beyond_localhost_visitors_get_no_forms_and_no_private_atlases(
    monkeypatch, tmp_path, address, allowed, trusted
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("NEUROSEM_TRUST_VISITORS", allowed)
    monkeypatch.setattr(config.get_config_options()["server.address"], "_get_val_func", lambda: address)
    with ATLAS.create(atlas_shelf().new_folder("private"), {"source": "vectors"}):
        pass
    app = AppTest.from_file(APP_DIR / "app.py", default_timeout=60).switch_page("pages/your_data.py").run()
    assert not app.exception
    assert bool(app.text_input) == bool(app.get("file_uploader")) == bool(app.button) == trusted
    if not trusted:
        app.query_params["atlas"] = "private"
        assert any("no atlas" in note.value for note in app.switch_page("pages/word.py").run().info)


def test_a_report_downloads_and_draws_with_no_network(dashboard, atlas, tmp_path):
    page = dashboard.open("?word=python")
    (tmp_path / "report.html").write_bytes(dashboard.download(page.get_by_role("button", name="Save this page")))
    page.goto((tmp_path / "report.html").as_uri())
    for section in ("Before and after alignment", "In the brain: predicted"):
        expect(page.locator("section", has_text=section).locator(".main-svg").first).to_be_visible()
    assert page.locator(".sense h3").all_inner_texts() == [sense.label for sense in atlas.senses("python")]
