from playwright.sync_api import expect

from neurosem_core import BrainModel
from neurosem_core.brain.encoding.report import Report


def test_stored_scores_a_chosen_pair_and_a_file_of_scans(dashboard, atlas, shared):
    report = Report.read(BrainModel.open("nouns", atlas).folder)

    def verdict(first, second):
        duel = report.duel(first, second).set_index("person").loc[report.counted]
        return f"Right for {duel['told_apart'].sum():.0f} of 9 people"

    page = dashboard.open("encoding?first=celery&second=airplane&word=hammer")
    assert f"apart {report.headline()['accuracy']:.0%} of the time" in dashboard.text
    for part in ("Table 4.1: the thesis", "500 most stable voxels", "within categories", verdict("celery", "airplane")):
        assert part in dashboard.text
    expect(page.locator(".st-key-figure-encoding-voxel-map").get_by_text("L", exact=True)).to_have_count(2)

    page.get_by_label("The lines show").fill("published")
    page.get_by_role("option", name="with published 25 verbs").click()
    dashboard.settle()
    assert "500 most stable voxels" not in dashboard.text

    page.get_by_label("Second word").fill("lettuce")
    page.get_by_role("option", name="lettuce").click()
    dashboard.settle()
    assert verdict("celery", "lettuce") in dashboard.text
    assert "second=lettuce" in page.url

    page.get_by_text("Open a file of scans").click()
    path = page.get_by_label("Or its path")
    path.fill(str(shared / "fmri" / "mitchell" / "mask_P1.npz"))
    path.press("Enter")
    expect(page.get_by_text("has no array named")).to_be_visible()
    path.fill(str(shared / "fmri" / "mitchell" / "located.npz"))
    path.press("Enter")
    expect(page.get_by_text("predicted, held-out word")).to_be_visible()
    expect(page.get_by_role("heading", name="Predicted beside measured: “hammer”")).to_be_visible()
    expect(page.get_by_role("heading", name="Voxel by voxel")).to_be_visible()
    page.get_by_text("Amplify the prediction").click()
    expect(page.get_by_text("predicted, held-out word, times")).to_be_visible()


def test_the_benchmarks_page_draws_the_clusters_and_a_modality_profile(dashboard, shared):
    page = dashboard.open("benchmarks?family=Brain&task=Taxonomy")
    expect(page.locator(".st-key-figure-taxonomy-clusters").get_by_text("screwdriver")).to_be_visible()
    dashboard.go("benchmarks?family=Brain&task=Modality+strength&word=trumpet")
    folder = page.get_by_label("Your folder with")
    folder.fill(str(shared / "eval"))
    folder.press("Enter")
    expect(page.get_by_role("heading", name="The predicted modalities of “trumpet”")).to_be_visible()
