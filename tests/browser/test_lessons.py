from playwright.sync_api import expect

from pages.parts.lessons.frame import LESSONS


def test_every_lesson_fits_a_classroom_projector(dashboard, serve):
    page = dashboard.open("lessons", serve("--classroom"))
    for number, (name, label) in enumerate(LESSONS.items(), 1):
        page.get_by_role("link", name=f"{number} {label}").click()
        expect(page.locator(f'[class*="st-key-figure-{name}-"] .main-svg').first).to_be_visible()
        task = page.locator(".lesson-try").bounding_box()
        assert task["y"] + task["height"] <= 768, name

    dashboard.go("lessons?lesson=counting&step=windows&text=shit+happens+often")
    expect(page.locator(".ytick").first).to_have_text("‹masked›")
    assert "shit" not in page.locator(".st-key-lesson-view").inner_text()
    expect(page.locator("textarea")).to_have_value("‹masked› happens often")


def test_a_students_edits_follow_them_and_survive_a_reload(dashboard):
    page = dashboard.open("lessons")
    box = page.locator("textarea")
    box.fill("one")
    box.press("Control+Enter")
    expect(page.get_by_text("Write a sentence or two")).to_be_visible()
    box.fill("Owls hunt voles. Foxes hunt voles.")
    box.press("Control+Enter")
    expect(page.get_by_text("4 words by 2 sentences")).to_be_visible()

    page.get_by_role("link", name="Next: Windows").click()
    page.get_by_text("HAL", exact=True).click()
    expect(page.get_by_text("outwards: 3, 2, 1.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("outwards: 3, 2, 1.")).to_be_visible()
    expect(page.locator(".ytick").first).to_have_text("owls")

    page.get_by_role("link", name="2 Predicting").click()
    page.get_by_role("button", name="+1").first.click()
    expect(page.get_by_text("Update 2: from “hungry”")).to_be_visible()
    assert "update=2" in page.url
