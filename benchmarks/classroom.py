"""Thirty sessions on one server, each asking for a new word or page every ten seconds.

The sessions speak Streamlit's protocol without drawing, as thirty browsers would take the server's cores.
`python -m benchmarks.classroom` runs the five-minute version.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.harness.live import Server, running_server
from benchmarks.timing import Row
from neurosem_core import Atlas
from neurosem_core.geometry.projection import METHODS
from pages.shared.page import PAGES

_VISITORS = 30
_PAUSE = 10
_OTHER_PAGES = [page for page in PAGES if page not in ("word", "your_data")]


def run(seconds: int = 20) -> list[Row]:
    vocabulary = Atlas.open().vocabulary
    words = vocabulary.spell(np.flatnonzero(vocabulary.content[:5000]))
    with tempfile.TemporaryDirectory() as name, running_server(Path(name), "--classroom") as server:
        with _session(server) as teacher:
            for page in ("", *_OTHER_PAGES):
                _ask(teacher, page, {})
            alone = [_ask(teacher, *_choose(words, np.random.default_rng([1, step]))) for step in range(20)]
        process = psutil.Process(server.pid)
        spent = process.cpu_times().user
        with ThreadPoolExecutor(_VISITORS) as pool:
            visits = pool.map(lambda seed: _student(server, words, seed, seconds // _PAUSE), range(_VISITORS))
            waits = [wait for visit in visits for wait in visit]
        megabytes, each = process.memory_info().rss / 1e6, (process.cpu_times().user - spent) / len(waits)
    note = f"{len(waits)} views with no error, at {each:.2f} s of CPU each; the server ends at {megabytes:.0f} MB"
    crowded, single = float(np.quantile(waits, 0.95)), float(np.quantile(alone, 0.95))
    return [Row(f"a view in a class of {_VISITORS}, 95th percentile", crowded, "one visitor", single, note)]


def _student(server: Server, words: list[str], seed: int, n_views: int) -> list[float]:
    random = np.random.default_rng(seed)
    start = time.perf_counter() + random.uniform(0, _PAUSE)
    waits = []
    with _session(server) as session:
        for step in range(n_views):
            time.sleep(max(0, start + step * _PAUSE - time.perf_counter()))
            waits.append(_ask(session, *_choose(words, random)))
    return waits


def _choose(words: list[str], random: np.random.Generator) -> tuple[str, dict[str, str]]:
    """Four views in ten are of the Word page, two of the Alignment page, and the rest of any page."""
    page = random.choice(["", "alignment", random.choice(_OTHER_PAGES)], p=[0.4, 0.2, 0.4])
    return str(page), {"word": words[random.integers(len(words))], "projection": str(random.choice(METHODS))}


def _session(server: Server) -> ClientConnection:
    return connect(f"{server.url.replace('http', 'ws')}/_stcore/stream", max_size=None, proxy=None)


def _ask(session: ClientConnection, page: str, query: dict[str, str]) -> float:
    """The seconds until a view has arrived. It must hold no error, and the Word page must be of the word asked for."""
    request = BackMsg()
    request.rerun_script.page_name = page
    request.rerun_script.query_string = urlencode(query)
    start = time.perf_counter()
    session.send(request.SerializeToString())
    while True:
        message = ForwardMsg.FromString(session.recv(timeout=120, decode=False))
        element = message.delta.new_element
        heading = element.html.body if 'class="headword"' in element.html.body else ""
        if element.HasField("exception") or (heading and query and f">{query['word']}<" not in heading):
            raise RuntimeError(f"The view /{page}?{urlencode(query)} went wrong: {element}")
        if message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            return time.perf_counter() - start


if __name__ == "__main__":
    print(run(300)[0])
