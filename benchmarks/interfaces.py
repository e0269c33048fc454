"""`python -m benchmarks.interfaces [ATLAS...]`: milliseconds for each function, command and page, on each atlas.

The embedded atlas comes first. Each figure is the median over several words that no cache holds yet.
"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.dashboard import time_action
from benchmarks.harness.live import IDLE, VISIT, running_chromium, running_server
from benchmarks.timing import timed_once
from neurosem_core import Atlas, BrainModel
from pages.shared.page import PAGES

_WATCH = """new MutationObserver(() => (window.ran = true))
    .observe(document.querySelector('[data-testid=stApp]'), {attributeFilter: ['data-test-script-state']})"""


def _functions(atlas: Atlas, words: list[str]) -> dict[str, float]:
    brain, sentence = BrainModel.open("literature", atlas), " ".join(words)
    calls: dict[str, Callable[[str], object]] = {
        "Atlas.open": lambda _: Atlas.open(atlas.folder.path),
        "topics_of": atlas.topics_of,
        "topic_vectors": atlas.topic_vectors,
        "neighbours": atlas.neighbours,
        "topic_neighbours": atlas.topic_neighbours,
        "cross_topic_neighbours": atlas.cross_topic_neighbours,
        "anchors": lambda _: atlas.anchors(),
        "senses": atlas.senses,
        "disambiguate": lambda word: atlas.disambiguate(word, sentence),
        "similarity": lambda word: atlas.similarity(word, words[0], sentence, sentence),
        "polysemy": lambda _: atlas.polysemy(),
        "BrainModel.open": lambda _: BrainModel.open("literature", atlas),
        "predict": brain.predict,
    }
    return {f"`{name}`": median(timed_once(partial(call, word))[1] for word in words) for name, call in calls.items()}


def _commands(atlas: Atlas, words: list[str]) -> dict[str, float]:
    def seconds(command: str, word: str) -> float:
        with TemporaryDirectory() as folder:
            arguments = [word if part == "WORD" else part for part in command.split()]
            line = [sys.executable, "-m", "neurosem_core", *arguments, "--atlas", str(atlas.folder.path)]
            return timed_once(partial(subprocess.run, line, cwd=folder, check=True, capture_output=True))[1]

    queries = ("neighbours WORD", "senses WORD", "anchors", "topics 0 1", "brain WORD")
    writers = ("export --word WORD --out report", "export --out all", "realign --out new")
    return {
        f"`neurosem {command}`": median(seconds(command, word) for word in words[: 1 if command in writers else 3])
        for command in (*queries, *writers)
    }


def _pages(atlas: Atlas, words: list[str]) -> dict[str, float]:
    """A page's first visit since the server started, and then its visits with other words."""
    times: dict[str, float] = {}
    with (
        TemporaryDirectory() as folder,
        running_chromium() as browser,
        running_server(Path(folder), "--atlas", atlas.folder.path) as server,
    ):
        tab = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
        tab.goto(server.url)
        tab.wait_for_function(f"() => document.querySelector('.main-svg') && {IDLE}")
        tab.evaluate(_WATCH)
        for name, title in PAGES.items():
            paths = [f"/{'' if name == 'word' else name}?word={word}" for word in words[:4]]
            actions = (f"window.ran = false; ({VISIT})({path!r})" for path in paths)
            first, *later = (time_action(tab, action, "window.ran") for action in actions)
            times |= {f"{title} page, first": first, f"{title} page, again": median(later)}
    return times


def main(folders: list[str]) -> None:
    columns = []
    for atlas in map(Atlas.open, [None, *folders]):
        common = np.flatnonzero(atlas.vocabulary.content)[:500]
        words = atlas.vocabulary.spell(np.random.default_rng(0).choice(common, 9, replace=False))
        columns.append(_functions(atlas, words) | _commands(atlas, words) | _pages(atlas, words))
    names = ["embedded", *(Path(folder).name for folder in folders)]
    print(f"| milliseconds | {' | '.join(names)} |\n|" + " --- |" * (len(names) + 1))
    for what in columns[0]:
        cells = (f"{1000 * times[what]:,.{int(times[what] < 0.01)}f}" for times in columns)
        print(f"| {what} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
