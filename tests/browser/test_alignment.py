from playwright.sync_api import expect


def test_a_deep_link_restores_the_view_and_presets_change_it(dashboard):
    page = dashboard.open("alignment?words=Bank,+river,+zzzzqq&projection=UMAP&gaussians=2")
    expect(page.get_by_test_id("stTopNavLink").first).to_have_text("Word")
    expect(page.get_by_text("Under UMAP a contour only outlines a group")).to_be_visible()
    expect(page.get_by_text('"zzzzqq" is not in this atlas')).to_be_visible()
    expect(page.locator(".st-key-table-components tbody tr")).to_have_count(4)

    page.get_by_role("link", name="5.6").click()
    expect(page.get_by_text("Under t-SNE")).to_be_visible()
    expect(page.locator(".st-key-table-gain tbody tr").first).to_contain_text("image")

    dashboard.go("alignment?words=%F0%9F%90%8D")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Type some common words")


def test_a_point_shows_its_neighbours_and_the_points_move(dashboard, atlas):
    page = dashboard.open("alignment?words=python,+snake&context=0")
    dashboard.click_point("trace => trace.name === 'snake' && trace.xaxis === 'x2'", 0)
    topic = int(atlas.places("snake")[0][0])
    expect(page.locator(".st-key-table-own-topic a").first).to_have_text(atlas.neighbours("snake", topic)["word"][0])
    expect(page.locator(".st-key-table-any-topic td").first).to_contain_text("@")
    assert "point=snake" in page.url

    page.get_by_text("Watch them move").click()
    expect(page.locator(".updatemenu-button", has_text="Back to raw")).to_be_visible()
    page.wait_for_function(
        """() => {
            const plot = document.querySelector('.js-plotly-plot');
            const index = plot.data.findIndex(trace => trace.name === 'snake');
            return plot.data[index].x[0] === plot._transitionData._frameHash.aligned?.data[index].x[0];
        }"""
    )
