"""Reads a folder of papers: their titles, word counts and activation peaks."""

import lzma
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nibabel
import numpy as np
import pandas as pd
from nibabel.filebasedimages import ImageFileError
from scipy import sparse

from neurosem_core.errors import NeurosemError

FILES = ("papers.txt", "titles.txt.xz", "peaks.csv.xz", "terms_wide.npz", "vocabulary_wide.txt", "mask.nii.gz")


@dataclass(frozen=True, eq=False)
class Papers:
    """`counts` is papers x terms. Peak `i` lies at `peaks_mm[i]` and was reported by row `peak_paper[i]`."""

    pmids: np.ndarray
    titles: list[str]
    terms: list[str]
    counts: Any
    peaks_mm: np.ndarray
    peak_paper: np.ndarray
    mask: np.ndarray
    affine: np.ndarray


def read_papers(folder: Path) -> Papers:
    """The papers of a folder that holds `FILES`, as docs/brain.md describes them."""
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise NeurosemError(f"{folder} lacks {', '.join(missing)}. Name a folder with all of: {', '.join(FILES)}.")
    pmids = _read(folder / "papers.txt", lambda path: np.array(_lines(path.read_bytes()), np.int64))
    titles = _read(folder / "titles.txt.xz", lambda path: _lines(lzma.decompress(path.read_bytes())))
    terms = _read(folder / "vocabulary_wide.txt", lambda path: _lines(path.read_bytes()))
    counts = _read(folder / "terms_wide.npz", lambda path: sparse.csr_array(sparse.load_npz(path), dtype=np.float32))
    peaks = _read(folder / "peaks.csv.xz", lambda path: pd.read_csv(path)[["pmid", "x", "y", "z"]].astype(float))
    mask, affine = _read(folder / "mask.nii.gz", _mask)
    if len(set(pmids)) < len(pmids):
        raise NeurosemError(f"{folder / 'papers.txt'} lists a paper twice. Keep one line for each.")
    if counts.shape != (len(pmids), len(terms)) or len(titles) != len(pmids):
        raise NeurosemError(
            f"{folder} has {len(pmids):,} papers, {len(titles):,} titles and {len(terms):,} terms, but counts for "
            f"{counts.shape[0]:,} papers and {counts.shape[1]:,} terms. Take all the files from one release."
        )
    rows = pd.Index(pmids).get_indexer(peaks["pmid"])
    if len(bad := np.flatnonzero((rows < 0) | ~np.isfinite(peaks).all(axis=1))):
        raise NeurosemError(
            f"{folder / 'peaks.csv.xz'}, row {bad[0] + 1:,}: a number is missing, or papers.txt lacks the paper. "
            "Mend or remove the row."
        )
    return Papers(pmids, titles, terms, counts, peaks[["x", "y", "z"]].to_numpy(), rows, mask, affine)


def _read(path: Path, reader: Any) -> Any:
    try:
        return reader(path)
    except (ValueError, KeyError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, ImageFileError) as error:
        raise NeurosemError(f"{path} cannot be read ({error}). Copy it again from its source.") from None


def _lines(content: bytes) -> list[str]:
    return [line.decode("utf-8-sig").strip() for line in content.rstrip().splitlines()]


def _mask(path: Path) -> tuple[np.ndarray, np.ndarray]:
    image: Any = nibabel.load(path)
    return image.get_fdata() > 0, image.affine
