import gzip
from urllib.parse import parse_qs, urlsplit

import nibabel
import numpy as np
from playwright.sync_api import expect

from neurosem_core import BrainModel


def query(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def test_from_a_word_to_its_peak_papers_a_clicked_place_and_a_difference(dashboard, atlas):
    brain = BrainModel.open("literature", atlas)
    page = dashboard.open("brain?word=pain&page=2")  # A stray parameter may be named like an argument.
    assert all(text in dashboard.text for text in ("High trust", "trained-on word", "insula"))
    assert page.get_by_role("slider").first.get_attribute("aria-valuetext") == str(brain.map("pain").volume.peak()[0])
    assert page.locator("a.paper").first.get_attribute("href") == brain.source.papers("pain")["link"][0]

    # A quarter of the way from the axial slice's edge marked L.
    axial = page.locator(".st-key-figure-brain-slices .nsewdrag").nth(2)
    place = {"x": 0.15 * axial.bounding_box()["width"], "y": 0.5 * axial.bounding_box()["height"]}
    axial.hover(position=place)
    expect(page.locator(".hovertext")).to_contain_text("Left")
    axial.click(position=place)
    dashboard.settle()
    at = tuple(map(int, query(page)["at"].split(",")))
    assert at[0] < -40
    assert page.locator("#place-words").inner_text().split() == brain.words_at(at, 8)["word"].tolist()

    dashboard.search("granite")
    assert "Low trust" in dashboard.text
    assert "at" not in query(page)

    dashboard.go("brain?word=face&versus=house")
    saved = gzip.decompress(dashboard.download(page.get_by_role("button", name="Difference").first))
    expected = brain.predict("face").get_fdata() - brain.predict("house").get_fdata()
    np.testing.assert_allclose(nibabel.Nifti1Image.from_bytes(saved).get_fdata(), expected, atol=0.01)


def test_senses_phrases_signatures_and_mistakes(dashboard, atlas):
    page = dashboard.open("brain?word=mouse&more=Similar+maps")
    for sense in atlas.senses("mouse")[:2]:
        page.locator(".st-key-show").get_by_text(sense.label, exact=True).click()
        dashboard.settle()
    assert dashboard.text.count("Predicted, extrapolation") == 2
    assert "Peaks of the difference" in dashboard.text

    for view, text in [
        ("word=loud+music&combine=multiplicative", "the overlap of the maps of loud, music"),
        ("word=aardvark&more=Surface", "not on this surface. Drawn faint"),
        ("word=celery&model=nouns", "“celery” as "),
        ("word=pain&versus=%F0%9F%A7%A0&at=999,x", "is not in this atlas"),
        ("word=hammmer", "Did you mean"),
    ]:
        dashboard.go(f"brain?{view}")
        assert text in dashboard.text
