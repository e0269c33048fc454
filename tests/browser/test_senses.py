import csv
import io
import json

from playwright.sync_api import expect

CARDS = ".st-key-senses .sense-card"


def test_cards_lead_the_page_and_follow_the_slider(dashboard, atlas):
    page, senses = dashboard.open("?word=python"), atlas.senses("python")
    expect(page.locator(f"{CARDS} h4")).to_contain_text([sense.label for sense in senses])
    assert page.locator(".js-plotly-plot").first.bounding_box()["y"] < 500
    page.get_by_role("slider", name="Number of senses").press("ArrowLeft")
    expect(page.locator(CARDS)).to_have_count(len(senses) - 1)
    dashboard.settle()
    assert f"senses-of-python={len(senses) - 1}" in page.url
    expect(page.locator(".sense-card.evidence .badge.extrapolated")).to_have_count(len(senses) - 1)

    word = atlas.polysemy().query("senses == 1")["word"].iloc[-1]
    dashboard.search(word)
    assert f"One sense was found in the {atlas.sense_tree(word).sampled:,} uses" in dashboard.text


def test_names_and_merges_are_the_visitors_own_and_come_back_from_their_file(dashboard, atlas):
    address, n_senses = "?word=python&details=Rename, merge and note", len(atlas.senses("python"))
    page = dashboard.open(address)
    for position in (0, 1):
        page.locator('[class*="st-key-merge-python"] button').nth(position).click()
        dashboard.settle()
    page.get_by_role("button", name="Merge these").click()
    expect(page.locator(CARDS)).to_have_count(n_senses - 1)
    dashboard.settle()
    page.get_by_label("Name for").first.fill("<b>*mine*</b>")
    page.keyboard.press("Enter")
    expect(page.locator(f"{CARDS} h4").first).to_contain_text("<b>*mine*</b>")
    dashboard.settle()
    saved = dashboard.download(page.get_by_role("button", name="Save notes"))
    assert json.loads(saved)["senses"][0]["merged"]

    page = dashboard.open(address)
    expect(page.locator(CARDS)).to_have_count(n_senses)
    page.get_by_role("button", name="Load notes").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "n.json", "mimeType": "application/json", "buffer": saved}
    )
    expect(page.locator(f"{CARDS} h4").first).to_contain_text("<b>*mine*</b>")


def test_an_atlas_with_sentences_has_a_concordance_and_no_benchmarks(dashboard, serve, small_atlas):
    word = small_atlas.polysemy()["word"][0]
    page = dashboard.open(f"?word={word}&details=Concordance", serve("--atlas", small_atlas.folder.path))
    expect(page.locator(f"{CARDS} mark").first).to_contain_text(word, ignore_case=True)
    saved = dashboard.download(page.locator(".st-key-csv-concordance button"))
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert len(rows) == len(small_atlas.concordance(word)) > 0
    dashboard.go("benchmarks")
    assert "has not been evaluated yet" in dashboard.text
    assert f"neurosem evaluate all --data DIR --atlas {small_atlas.folder.path}" in dashboard.text


def test_a_sentence_is_read_as_it_is_typed(dashboard, atlas):
    page, sentence = dashboard.open("context"), "We rowed to the bank of the river."
    page.get_by_placeholder("Type a sentence").fill(sentence)
    expect(page.locator("p.tagged")).to_contain_text("We rowed")
    expect(page.locator(".tag", has_text="bank")).to_contain_text(atlas.read("bank", sentence).sense.label)
    expect(page.locator(".cue", has_text="river").last).to_be_visible()
    page.get_by_placeholder("Type a sentence").fill("bank")
    expect(page.locator(".reading-card").first).to_contain_text("No useful context")
    dashboard.go("context?word=bank&view=Compare two sentences")
    expect(page.locator(".comparison")).to_contain_text("different meanings", ignore_case=True)


def test_the_ranking_the_map_and_a_pasted_list(dashboard, atlas):
    page, scores = dashboard.open("polysemy?short=true&uses=3,000&uses=30,000"), atlas.polysemy()
    first = scores[scores["count"].between(3000, 30000)]["word"].iloc[0]
    expect(page.locator("table.ranking a").first).to_have_text(first)
    page.get_by_label("Your words").fill("bank\nqqzzxx")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".st-key-table-word-list-scores")).to_contain_text("Not in this atlas")
    saved = dashboard.download(page.locator(".st-key-csv-word-list-scores button")).decode("utf-8-sig")
    assert [row["word"] for row in csv.DictReader(io.StringIO(saved))] == ["bank", "qqzzxx"]
    names = page.locator(".st-key-figure-vocabulary-map .annotation")
    n_names = names.count()
    names.first.hover()
    page.mouse.wheel(0, -300)
    expect(names).not_to_have_count(n_names)
    names.first.click()
    expect(page.locator(".headword h1")).to_have_text(first)


def test_benchmarks_show_the_shipped_results_with_their_command(dashboard):
    page = dashboard.open("benchmarks?task=WiC")
    expect(page.locator(".st-key-figure-benchmarks")).to_contain_text("SCWS")
    assert "neurosem evaluate wic --data DIR" in dashboard.text
