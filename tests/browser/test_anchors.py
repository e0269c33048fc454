import io

import pandas as pd
from playwright.sync_api import expect

from neurosem_core import Atlas
from neurosem_core.alignment.recipe import Recipe
from neurosem_core.studies.anchor_recipes import realign
from neurosem_core.studies.topic_profiles import topic_about


def choose(dashboard, label, option):
    box = dashboard.page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)  # A long list draws only the options in view.
    dashboard.page.get_by_role("option", name=option).click()
    return dashboard.settle()


def test_the_ranking_a_word_and_the_comparisons(dashboard, atlas):
    page = dashboard.open("anchors?find=crat&topic=1")
    expect(page.get_by_text("Frequency alone explains")).to_be_visible()
    table = pd.read_csv(io.BytesIO(dashboard.download(page.locator(".st-key-csv-anchors button:visible"))))
    assert sorted(table["word"]) == sorted(w for w in atlas.vocabulary.spell(atlas.topic_spaces[1].ids) if "crat" in w)

    page.locator(".st-key-ranking-ends a").first.click()
    expect(page.get_by_text("which is steadier than")).to_be_visible()
    dashboard.search("crater")
    expect(page.get_by_text("Similarities to “crater”")).to_be_visible()
    second = atlas.topics_of("crater").iloc[1]
    choose(dashboard, "The second topic", second["label"])
    expect(page.get_by_text(f"What moved most in {second['label']}")).to_be_visible()
    dashboard.search("🐍")
    expect(page.get_by_test_id("stAlert")).to_contain_text("not in this atlas")
    dashboard.search("professsor")
    page.locator(".chips", has_text="Did you mean").get_by_role("link").first.click()
    expect(page.get_by_text("Similarities to “professor”")).to_be_visible()

    dashboard.go("anchors?view=Strategies&measure=precision+at+1&at=256")
    expect(page.locator(".finding")).to_contain_text("with 256 anchors a topic, held-out precision at 1")
    expect(page.locator(".st-key-table-strategy-scores tbody tr")).to_have_count(7)
    page.get_by_role("tab", name="Maps").click()
    expect(page.locator(".st-key-table-map-scores tbody tr")).to_have_count(4)


def test_a_recipe_follows_its_visitor_alone_and_can_be_saved(dashboard, atlas):
    page = dashboard.open("anchors?view=Your+recipe")
    choose(dashboard, "Anchors", "Most frequent")
    page.get_by_text("Ridge", exact=True).click()
    expected = realign(atlas, Recipe("frequent", 1024, "ridge")).alignment
    note = page.locator(".st-key-recipe-note")
    expect(note).to_contain_text(f"Held-out cosine {expected.cosine:.3f}")
    assert "recipe=frequent.1024.ridge" in page.url

    page.get_by_role("button", name="Save as a new atlas").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved. Open realigned")).to_be_visible()
    saved = Atlas.open(next(dashboard.server.log.parent.rglob("realigned")))
    assert saved.alignment.recipe == expected.recipe
    page.keyboard.press("Escape")

    other = page.context.new_page()
    other.goto(f"{dashboard.server.url}/anchors?view=Your+recipe")
    expect(other.get_by_text("Change the anchors or the map")).to_be_visible()
    other.close()

    page.get_by_role("link", name="See the Alignment page").click()
    expect(page.locator(".st-key-table-gain")).to_be_visible()
    expect(note).to_contain_text("Ridge maps")
    page.get_by_role("button", name="Back to the default").click()
    expect(note).to_have_count(0)
    assert "recipe=" not in page.url

    dashboard.go("anchors?view=Your+recipe&recipe=paper.20.orthogonal")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Too few anchors")
    choose(dashboard, "Anchors", "Your list")
    page.get_by_label("Your anchors, best first").fill("water, river, zzzzqq")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Your list falls short")
    expect(note).to_have_count(0)
    page.get_by_label("Your anchors, best first").fill(" ".join(atlas.vocabulary.words[:500]))
    page.keyboard.press("Control+Enter")
    expect(note).to_contain_text("anchors: your list")
    dashboard.open(page.url.split("/")[-1].replace("view=Your+recipe", "view=Strategies"))
    expect(page.locator(".st-key-table-strategy-scores")).to_contain_text("Your list")


def test_the_topics_page(dashboard, atlas):
    page = dashboard.open("topics?word=rock&relevance=1.0")
    expect(page.locator(".st-key-table-differences tbody tr").first).to_contain_text("rock")
    dashboard.click_point("trace => trace.mode === 'markers+text'", 7)
    expect(page.get_by_text(f"Words furthest from their usual meaning in {atlas.labels[7]}")).to_be_visible()
    expect(page.locator(".typical")).to_contain_text(atlas.topic_info[7].titles[0])
    assert "topic=7" in page.url

    choose(dashboard, "Second topic", atlas.labels[2])
    table = page.locator(".st-key-table-differences")
    expect(table).to_contain_text(f"between {atlas.labels[7]} and {atlas.labels[2]}")
    before = table.inner_text()
    page.get_by_text("Only one-meaning neighbours").click()
    expect(table).not_to_have_text(before, use_inner_text=True)

    dashboard.settle()
    word = table.locator("tbody a").first.inner_text()
    page.get_by_text("Figure", exact=True).click()
    dashboard.settle()
    saved = dashboard.download(page.locator(".st-key-figure-differences").get_by_label("Download as SVG")).decode()
    assert f">{word}<" in saved
    assert f"neighbours in {atlas.labels[2]}" in saved

    dashboard.go("topics?as=Figure&only=hearing,+contract,+zzzzqq")
    for label, subject in (("First topic", "law"), ("Second topic", "medicine")):
        box = page.get_by_role("combobox", name=label)
        box.click()
        box.fill(subject)
        box.press("Enter")
        expect(box).to_have_value(atlas.labels[topic_about(atlas, subject)])
        dashboard.settle()
    expect(page.locator(".st-key-figure-differences .ytick")).to_have_text(["contract", "hearing"])
    assert '"zzzzqq" is not in this atlas' in dashboard.text


def test_no_text_of_the_benchmarks_is_cut_on_a_tablet(dashboard):
    dashboard.page.set_viewport_size({"width": 820, "height": 1180})
    figure = dashboard.open("benchmarks?family=Brain").locator(".st-key-figure-benchmarks .js-plotly-plot")
    frame = figure.bounding_box()
    expect(figure.get_by_text("Coverage")).to_be_visible()
    for box in figure.locator("text").evaluate_all("all => all.map(text => text.getBoundingClientRect().toJSON())"):
        assert frame["x"] <= box["left"] <= box["right"] <= frame["x"] + frame["width"]


def test_a_grid_offers_only_the_download_that_keeps_text_as_text(dashboard):
    grid = dashboard.open("anchors").get_by_test_id("stDataFrame").first
    grid.hover()
    expect(grid.get_by_role("button", name="Search")).to_be_visible()
    own = grid.locator('[aria-label^="Download as CSV"]')
    assert own.count() == 1
    expect(own).to_be_hidden()
