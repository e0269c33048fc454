"""The first t-SNE and UMAP in a new process, beside scikit-learn's and umap-learn's, on one picture's points."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.timing import Row, timed
from neurosem_core import Atlas
from neurosem_core.geometry.layouts import MIN_DIST
from neurosem_core.geometry.projection import faithfulness

_WORDS = ("bank", "rock", "money", "river", "stone", "jazz", "cell", "water")
_PEERS = {
    "t-SNE": ("scikit-learn", "from sklearn.manifold import TSNE; y = TSNE(random_state=0).fit_transform(x)"),
    "UMAP": ("umap-learn", f"from umap import UMAP; y = UMAP(min_dist={MIN_DIST}).fit_transform(x)"),
}


def run() -> list[Row]:
    atlas = Atlas.open()
    points = np.vstack([atlas.topic_vectors(word, aligned) for word in _WORDS for aligned in (False, True)])
    rows = []
    for method, (peer, code) in _PEERS.items():
        seconds, kept = _cold(
            f"from neurosem_core.geometry.projection import project; y = project(x, {method!r})", points
        )
        peer_seconds, peer_kept = _cold(code, points)
        note = f"{kept:.0%} of 10 nearest neighbours kept, against {peer_kept:.0%}"
        rows.append(Row(f"first {method} of {len(points)} points", seconds, peer, peer_seconds, note))
    return rows


def _cold(code: str, points: np.ndarray) -> tuple[float, float]:
    """The seconds that `code` takes to turn `x` into `y` in a new process, and how faithful `y` is."""
    with tempfile.TemporaryDirectory() as name:
        np.save(Path(name) / "x.npy", points)
        script = f"import numpy; x = numpy.load('x.npy'); {code}; numpy.save('y.npy', y)"
        seconds = timed(lambda: subprocess.run([sys.executable, "-c", script], cwd=name, check=True), repeats=1)
        return seconds, faithfulness(points, np.load(Path(name) / "y.npy")).kept
