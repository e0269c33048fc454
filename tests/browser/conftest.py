"""One Chromium and one server for the whole run. A test fails on a traceback, or a request that leaves localhost."""

from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page, expect

from benchmarks.harness.live import IDLE, VISIT, Server, running_chromium, running_server

PATIENCE_MS = 60_000
_POINT = """index => {
    const plot = document.querySelector('.js-plotly-plot');
    plot.scrollIntoView({block: 'center'});
    const trace = plot._fullData.find(ACCEPT), box = plot.getBoundingClientRect();
    const pixel = (axis, value) => axis._offset + axis.d2p(value);
    const axis = name => plot._fullLayout[name[0] + 'axis' + name.slice(1)];
    return [box.x + pixel(axis(trace.xaxis), trace.x[index]), box.y + pixel(axis(trace.yaxis), trace.y[index])];
}"""
expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.xdist_group("browser"))


class Dashboard:
    """A visitor's tab. `page` is Playwright's."""

    def __init__(self, page: Page, server: Server):
        self.page = page
        self.server = server
        self.problems = []
        self._logged = {server.log: server.log.stat().st_size}
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", self._check_request)
        page.on("pageerror", lambda error: self.problems.append(f"script error: {error}"))

    def open(self, path="", server=None):
        """Load a view such as "brain?word=pain", and wait until it is drawn."""
        self.server = server or self.server
        self._logged.setdefault(self.server.log, self.server.log.stat().st_size)
        self.page.goto(f"{self.server.url}/{path}")
        return self.settle()

    def go(self, path):
        """Move to another view within the session, as a link does. Much quicker than `open`."""
        self.page.evaluate(VISIT, f"/{path}")
        return self.settle()

    def settle(self):
        """Wait for the rerun that the last action began."""
        self.page.wait_for_timeout(250)
        self.page.wait_for_function(f"() => document.querySelector('.st-key-theme') && {IDLE}")
        assert not self.page.get_by_test_id("stException").count(), self.server.log.read_text()[-3000:]
        return self.page

    def search(self, text):
        box = self.page.get_by_placeholder("Type a word")
        box.fill(text)
        box.press("Enter")
        return self.settle()

    def click_point(self, trace, index):
        """Click a point of the page's first plot, in the first trace that the JavaScript function `trace` accepts."""
        x, y = self.page.evaluate(_POINT.replace("ACCEPT", trace), index)
        self.page.mouse.click(x, y, delay=100)
        return self.settle()

    def download(self, control):
        """The bytes of the file that a click on `control` saves."""
        with self.page.expect_download() as saved:
            control.click()
        return Path(saved.value.path()).read_bytes()

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()

    def check(self):
        assert not self.problems
        for log, start in self._logged.items():
            written = log.read_bytes()[start:].decode(errors="replace")
            assert "Traceback" not in written, written

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            self.problems.append(f"request to {request.url}")


@pytest.fixture(scope="session")
def browser_context():
    """Shared, so that Streamlit's scripts are fetched and compiled once. Each tab is still a session of its own."""
    with running_chromium() as browser:
        yield browser.new_context(viewport={"width": 1366, "height": 768})


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """`serve("--classroom")` is a server with those options, started on first use."""
    servers = {}
    with ExitStack() as stack:

        def start(*options):
            if options not in servers:
                servers[options] = stack.enter_context(running_server(tmp_path_factory.mktemp("server"), *options))
            return servers[options]

        yield start


@pytest.fixture
def dashboard(browser_context, serve):
    tab = Dashboard(browser_context.new_page(), serve())
    yield tab
    tab.page.close()
    tab.check()
