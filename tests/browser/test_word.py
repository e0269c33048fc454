import csv
import io

from playwright.sync_api import expect


def headword(page):
    return page.locator(".headword h1")


def test_the_first_screen_shows_a_result_that_can_be_exported(dashboard, atlas):
    page = dashboard.open()
    expect(headword(page)).to_have_text("python")
    picture = page.locator(".st-key-figure-before-after")
    assert picture.locator(".js-plotly-plot").bounding_box()["y"] < 600
    expect(page.locator(".st-key-figure-brain-strip image").first).to_be_attached()

    card = page.locator(".sense-card .sense-name").nth(1)
    name, colour = card.inner_text()[1:].strip(), card.evaluate("name => getComputedStyle(name).color")
    expect(picture.locator(".annotation-text", has_text=name).first).to_have_css("fill", colour)
    expect(page.locator("tr.band th", has_text=name)).to_have_css("color", colour)

    assert b"before and after alignment" in dashboard.download(picture.get_by_label("Download as SVG"))
    assert dashboard.download(picture.get_by_label("Download as PNG")).startswith(b"\x89PNG")
    table = dashboard.download(page.locator(".st-key-table-topic-neighbours").get_by_role("button", name="CSV"))
    rows = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert {row["label"] for row in rows} == set(atlas.topics_of("python")["label"])

    label = picture.locator(".annotation-text", has_text="python").first
    expect(label).to_have_css("fill", "rgb(28, 34, 48)")
    page.emulate_media(color_scheme="dark")
    expect(label).to_have_css("fill", "rgb(231, 234, 240)")


def test_words_open_in_place_and_follow_the_visitor(dashboard):
    page = dashboard.open("?word=rock")
    page.evaluate("window.sameDocument = true")
    link = page.locator("table.by-topic a").first
    neighbour = link.inner_text()
    link.click()
    expect(headword(page)).to_have_text(neighbour)
    page.go_back()
    expect(headword(page)).to_have_text("rock")
    dashboard.settle()

    landmark = page.evaluate("document.querySelector('.js-plotly-plot').data.find(t => t.meta).customdata[1]")
    dashboard.click_point("trace => trace.meta", 1)
    expect(headword(page)).to_have_text(landmark)

    page.get_by_role("link", name="Alignment", exact=True).click()
    expect(page.get_by_role("textbox", name="Words")).to_be_visible()
    assert page.get_by_role("textbox", name="Words").input_value().startswith(landmark)
    assert page.evaluate("window.sameDocument")


def test_whatever_is_typed_gets_a_friendly_answer(dashboard, atlas):
    page = dashboard.open("?word=pythonn")
    expect(page.locator(".chips", has_text="Did you mean").get_by_role("link").first).to_have_text("python")
    for text in ("🐍", "x" * 10_000, "<b>**$x$** :red[y]"):
        dashboard.search(text)
        expect(page.get_by_test_id("stAlert")).to_contain_text(f'"{text[:30]}')
    for text, word in (("  GUITAR ", "guitar"), ("", "python"), ("the", "the")):
        dashboard.search(text)
        expect(headword(page)).to_have_text(word)

    dashboard.search(next(word for word in reversed(atlas.vocabulary.words) if not len(atlas.places(word)[0])))
    expect(page.get_by_text("too few in any one topic")).to_be_visible()
    expect(page.locator(".st-key-table-neighbours a")).to_have_count(24)
    expect(page.locator(".st-key-figure-brain-strip image").first).to_be_attached()
