"""The dashboard in Chromium, beside a Streamlit page with one Plotly chart."""

import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.harness.live import IDLE, VISIT, Server, running, running_chromium, running_server
from benchmarks.timing import Row
from neurosem_core import Atlas

_PEER = "one-chart page"
_PEER_COMMAND = [
    *("streamlit", "run", str(Path(__file__).parent / "harness" / "one_chart.py")),
    *("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.fileWatcherType=none"),
    "--server.port",
]
_ALIGNMENT = "/alignment?words=bank,rock,money,river,stone,jazz"
_GAUSSIANS = "document.querySelectorAll('.st-key-table-components tbody tr').length"
# Each view's address, and JavaScript that becomes true when it has replaced the one before.
_VIEWS = {
    "all of a word's topics": ("/?word=bank&all_topics=true", "document.querySelector('h1')?.textContent === 'bank'"),
    "Alignment: six words": (_ALIGNMENT, _GAUSSIANS),
    "Alignment: two Gaussians": (f"{_ALIGNMENT}&gaussians=2", f"{_GAUSSIANS} === 12"),
    "Alignment: first t-SNE": (f"{_ALIGNMENT}&projection=t-SNE", "document.body.textContent.includes('Under t-SNE')"),
    "Alignment: first UMAP": (f"{_ALIGNMENT}&projection=UMAP", "document.body.textContent.includes('Under UMAP')"),
}


def run() -> list[Row]:
    vocabulary = Atlas.open().vocabulary
    words = vocabulary.spell(np.random.default_rng(0).choice(np.flatnonzero(vocabulary.content[:5000]), 20, False))
    with tempfile.TemporaryDirectory() as name, running_chromium() as browser:
        peer_start, reruns, _ = _visit(browser, lambda: running(Path(name), _PEER_COMMAND), words, {})
        start, searches, views = _visit(browser, lambda: running_server(Path(name)), words, _VIEWS)
    rerun = float(np.median(reruns))
    return [
        Row("from starting the server to the Word page", start, _PEER, peer_start),
        Row("a new word, median", float(np.median(searches)), f"rerun of the {_PEER}", rerun),
        Row(
            "a new word, 95th percentile",
            float(np.quantile(searches, 0.95)),
            f"rerun of the {_PEER}",
            float(np.quantile(reruns, 0.95)),
        ),
        *(Row(what, seconds, f"rerun of the {_PEER}", rerun) for what, seconds in views.items()),
    ]


def _visit(
    browser: Browser,
    start: Callable[[], AbstractContextManager[Server]],
    words: list[str],
    views: dict[str, tuple[str, str]],
) -> tuple[float, list[float], dict[str, float]]:
    """Seconds until the first page, for each word typed, and for each view."""
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    began = time.perf_counter()
    with start() as server:
        page.goto(server.url)
        page.wait_for_function(f"() => document.querySelector('.main-svg') && {IDLE}")
        first = time.perf_counter() - began
        searches = [_search(page, word) for word in words]
        times = {what: time_action(page, f"({VISIT})({path!r})", done) for what, (path, done) in views.items()}
        page.close()
    return first, searches, times


def _search(page: Page, word: str) -> float:
    page.get_by_placeholder("Type a word").fill(word)
    return time_action(page, "document.activeElement.blur()", f"document.querySelector('h1')?.textContent === {word!r}")


def time_action(page: Page, action: str, done: str) -> float:
    """Seconds from `action` to the first frame after the page is `done` and drawn, by the browser's clock."""
    page.evaluate(f"() => {{ window.began = performance.now(); {action} }}")
    page.wait_for_function(f"() => ({done}) && {IDLE}")
    return page.evaluate("new Promise(requestAnimationFrame).then(() => (performance.now() - window.began) / 1000)")
