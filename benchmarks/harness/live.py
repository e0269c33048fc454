"""A real server and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

IDLE = """(document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[data-testid=stPlotlyChart]')].every(plot => plot.querySelector('.main-svg')))"""
"""JavaScript that is true once a page has run and is drawn."""
VISIT = "path => { history.pushState(null, '', path); dispatchEvent(new PopStateEvent('popstate')) }"
"""JavaScript that moves to another view within the session, as the dashboard's links do."""


@dataclass(frozen=True)
class Server:
    url: str
    log: Path
    pid: int


def running_server(folder: Path, *options: object) -> AbstractContextManager[Server]:
    """`neurosem serve` with these options, on a free port. Its log and its library of atlases are in `folder`."""
    return running(folder, ["neurosem_core", "serve", *map(str, options), "--port"])


@contextmanager
def running(folder: Path, module: Sequence[str]) -> Iterator[Server]:
    """`python -m` with these arguments and then a free port, from when it listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = folder / "server.log"
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "XDG_DATA_HOME": str(folder / "data")}
    with log.open("w") as output:
        command = [sys.executable, "-m", *module, str(port)]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        while not _listening(port):
            if process.poll() is not None:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", log, process.pid)
    finally:
        process.terminate()
        process.wait()


@contextmanager
def running_chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
