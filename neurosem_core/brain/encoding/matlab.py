"""The original `.mat` files of Mitchell et al. 2008 and Pereira et al. 2018."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from neurosem_core.brain.encoding.study import Study, make_study
from neurosem_core.brain.volume import transform
from neurosem_core.errors import NeurosemError

# From indices that start at 0 to MNI. The x index grows towards the left.
_MITCHELL_AFFINE = np.array([[-3.125, 0, 0, 78.125], [0, 3.125, 0, -112.5], [0, 0, 6, -48], [0, 0, 0, 1]])
_MITCHELL_SHAPE = (51, 61, 23)
_VARIABLES = [
    *("data", "info", "meta"),
    *("examples", "keyConcept", "labelsConcept"),
    *("examples_passagesentences", "keySentences"),
]


def load_matlab(path: Path) -> Study:
    """A file in either layout. Pereira's files state no affine, so their voxels get no coordinates."""
    from pymatreader import read_mat

    try:
        with warnings.catch_warnings(action="ignore"):
            content = read_mat(path, variable_names=_VARIABLES)
    except Exception:  # A damaged file fails in whichever parser it had reached: zlib, HDF5 or SciPy's own.
        raise NeurosemError(
            f"{path} cannot be read as a MATLAB file. It looks cut off or damaged: download it again."
        ) from None
    try:
        return _mitchell(path, content) if "info" in content else _pereira(path, content)
    except (KeyError, IndexError, TypeError, ValueError):
        raise NeurosemError(
            f"{path} is cut off, or has neither Mitchell's layout (data, info, meta) nor Pereira's (examples, "
            "keyConcept). Download it again, or save your own scans as .npz with 'images' and 'words'."
        ) from None


def _mitchell(path: Path, content: dict[str, Any]) -> Study:
    info, meta = content["info"], content["meta"]
    order = np.argsort(np.asarray(info["epoch"], dtype=int), kind="stable")
    trials = np.stack([np.ravel(image) for image in content["data"]])
    words = [str(word) for word in info["word"]]
    if len(words) == len(trials):
        trials, words = trials[order], [words[trial] for trial in order]
    mni = None
    # Other studies from the same laboratory share the layout, but not the grid.
    if tuple(int(meta[f"dim{axis}"]) for axis in "xyz") == _MITCHELL_SHAPE:
        mni = transform(_MITCHELL_AFFINE, np.asarray(meta["colToCoord"], dtype=int) - 1)
    categories = {str(word): str(category) for word, category in zip(info["word"], info["cond"], strict=True)}
    study = make_study(path.stem.removeprefix("data-science-"), trials, words, mni, categories)
    return replace(study, grid=(_MITCHELL_AFFINE, _MITCHELL_SHAPE))


def _pereira(path: Path, content: dict[str, Any]) -> Study:
    name = f"{path.resolve().parent.name} {path.stem.rpartition('_')[2]}"
    if "keySentences" in content:
        return make_study(name, content["examples_passagesentences"], list(content["keySentences"]))
    concepts = list(content["keyConcept"])
    rows = np.ravel(content.get("labelsConcept", np.arange(len(concepts)) + 1)).astype(int) - 1
    return make_study(name, content["examples"], [concepts[row] for row in rows])
