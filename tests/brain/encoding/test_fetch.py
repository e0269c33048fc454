"""Downloads are tested against a server on this machine, never the official address."""

import http.server
import threading

import pytest
from click.testing import CliRunner

from neurosem_core.brain.encoding.fetch import MITCHELL_FILES, fetched_mitchell, mitchell_folder
from neurosem_core.cli import main


@pytest.fixture
def server(tmp_path, monkeypatch, write_mitchell):
    monkeypatch.setenv("NEUROSEM_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    whole = write_mitchell(tmp_path / "whole.mat").read_bytes()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            mirror.requests.append(self.path)
            fault = mirror.fault if "P3" in self.path else None
            if fault == "hang up":
                return
            body = {"cut": whole[:900], "cut silently": whole[:900], "login page": b"<html>" * 99}.get(fault, whole)
            self.send_response(404 if fault == "missing" else 200)
            if fault != "cut silently":
                self.send_header("Content-Length", len(whole if fault == "cut" else body))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as mirror:
        mirror.requests, mirror.fault, mirror.whole = [], None, whole
        threading.Thread(target=mirror.serve_forever, args=(0.01,), daemon=True).start()
        yield mirror
        mirror.shutdown()


def fetch(server):
    return CliRunner().invoke(main, ["fetch", "mitchell", "--url", f"http://127.0.0.1:{server.server_port}"])


def test_nine_files_arrive_and_only_a_damaged_one_is_fetched_again(server):
    result = fetch(server)
    assert result.stdout.split() == [str(mitchell_folder() / name) for name in MITCHELL_FILES]
    assert "data-science-P9.mat" in result.stderr
    fetched_mitchell()[4].write_bytes(server.whole[:500])
    assert fetch(server).exit_code == 0
    assert server.requests[9:] == ["/data-science-P5.mat"]
    assert [path.read_bytes() for path in fetched_mitchell()] == [server.whole] * 9


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "cut off at 900 of"),
        ("cut silently", "cut off"),
        ("login page", "not a file of scans"),
        ("missing", "Not Found"),
        ("hang up", "closed connection"),
    ],
)
def test_a_failed_download_leaves_no_partial_file_and_says_what_to_do(server, fault, cause):
    server.fault = fault
    result = fetch(server)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "science2008/data.html" in result.stderr
    assert str(mitchell_folder()) in result.stderr
    assert sorted(path.name for path in mitchell_folder().iterdir()) == list(MITCHELL_FILES[:2])
