"""Fits, tests and stores the literature model."""

import lzma
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.brain.literature.density import PaperMaps
from neurosem_core.brain.literature.evidence import EVIDENCE_FILE, PAPERS_A_TERM, TITLES_FILE
from neurosem_core.brain.literature.papers import Papers, read_papers
from neurosem_core.brain.literature.regression import FWHM_MM, Regression, fit_regression, tf_idf
from neurosem_core.brain.literature.scoring import (
    calibrate,
    observe,
    paper_scores,
    reliability,
    word_folds,
    word_scores,
)
from neurosem_core.brain.literature.trust import cues, expected_score
from neurosem_core.brain.store import FORMAT, Fit, Table, create_model, write_arrays
from neurosem_core.brain.vectors import unit_vectors
from neurosem_core.brain.voxels import Voxels
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent
from neurosem_core.spaces.space import best

_FEWEST_PAPERS, _FEWEST_TERMS = 500, 200
_MOST_HELD_OUT = 1500
_N_FOLDS = 5
_UNITS = "excess peaks, % of mean"


def fit_literature(
    data: Path, out: Path, atlas: Atlas, seed: int = 0, replace: bool = False, progress: Progress = silent
) -> dict[str, Any]:
    """Fit on the papers in `data`, store the model at `out`, and return the facts that its manifest keeps.

    An eighth of the papers, at most 1,500, are the test: they enter neither the stored model nor its calibration. As
    many again are for development, and join the training papers once they have been scored.
    """
    FORMAT.check_target(out, replace)
    progress("Reading papers", 0)
    papers = read_papers(data)
    maps = PaperMaps.of(papers, FWHM_MM)
    columns = [column for column, term in enumerate(papers.terms) if term in atlas]
    terms, counts = [papers.terms[column] for column in columns], papers.counts[:, columns]
    usable = (maps.peaks.sum(axis=1) > 0) & (counts.sum(axis=1) > 0)
    if len(terms) < _FEWEST_TERMS or usable.sum() < _FEWEST_PAPERS:
        raise NeurosemError(
            f"The atlas has {len(terms):,} of the papers' terms, and {usable.sum():,} papers have both such a term and "
            f"a peak in the brain. {_FEWEST_TERMS} terms and {_FEWEST_PAPERS} papers are needed: use an atlas in the "
            "papers' language, or more papers."
        )
    progress("Reading papers", 1)
    vectors, rng = unit_vectors(atlas, terms), np.random.default_rng(seed)
    n_held = min(len(usable) // 8, _MOST_HELD_OUT)
    test, development, rest = (
        rows[usable[rows]] for rows in np.split(rng.permutation(len(usable)), [n_held, 2 * n_held])
    )
    train = np.concatenate([development, rest])
    folds = word_folds(counts[train], _N_FOLDS, rng)

    splits = [(rest, development), *((train[folds != f], train[folds == f]) for f in range(_N_FOLDS)), (train, test)]
    trials = []
    for number, (seen, held) in enumerate(splits):
        progress("Fitting", number / len(splits))
        trials.append(_Trial(counts, vectors, maps, seen, held, seed))
    progress("Fitting", 1)
    first, *folded, last = trials
    calibration = calibrate(np.vstack([t.cues for t in folded]), pd.concat([t.words for t in folded]))
    facts = {
        "seed": seed,
        "n_papers": len(train),
        "n_terms": len(terms),
        "development": first.summary(),
        "test": last.summary(),
        "trust": {"folds": _checked(folded, calibration), "test": _checked([last], calibration)},
    }

    # Maps are stored in per cent of the mean paper's mean density.
    scale = 100 / last.fit.mean_map.mean()
    with create_model(out, _stored(last.fit, papers, terms, scale, facts), atlas, replace) as folder:
        write_arrays(
            folder / EVIDENCE_FILE,
            terms=np.frombuffer("\n".join(terms).encode(), np.uint8),
            used_by=last.used_by.astype(np.int32),
            papers=_leading_papers(tf_idf(counts[train], last.fit.idf)),
            pmids=papers.pmids[train],
            test_pmids=papers.pmids[test],
            calibration=calibration,
            scale=scale,
        )
        (folder / TITLES_FILE).write_bytes(lzma.compress("\n".join(papers.titles[row] for row in train).encode()))
        if (licence := data / "LICENSE").is_file():
            (folder / "LICENSE").write_bytes(licence.read_bytes())
    return facts


class _Trial:
    """A fit on the papers `seen`, scored on the papers `held`."""

    def __init__(
        self, counts: Any, vectors: np.ndarray, maps: PaperMaps, seen: np.ndarray, held: np.ndarray, seed: int
    ) -> None:
        self.fit = fit_regression(counts[seen], vectors, maps.subset(seen), seed)
        codes, observed = self.fit.term_codes(vectors), observe(maps.subset(held), self.fit.mean_map, self.fit.basis)
        self.used_by = (counts[seen] > 0).sum(axis=0)
        self.papers = paper_scores(self.fit, codes, counts[held], observed)
        self.words = word_scores(codes, counts[held], observed)
        self.cues = cues(self.used_by, codes)[self.words["term"]]

    def summary(self) -> dict[str, float]:
        """Accuracy is a mean over pairs, so its standard error is twice that of a mean over papers."""
        n = len(self.papers)
        return {
            "n_papers": n,
            "two_vs_two": round(float(self.papers.mean()), 4),
            "standard_error": round(float(2 * self.papers.std() / np.sqrt(n)), 4),
            "word_score": round(float(np.average(self.words["score"], weights=self.words["weight"])), 4),
        }


def _checked(trials: Sequence[_Trial], calibration: np.ndarray) -> list[Any]:
    expected = expected_score(np.vstack([trial.cues for trial in trials]), calibration)
    seen = np.concatenate([trial.used_by[trial.words["term"]] > 0 for trial in trials])
    return reliability(pd.concat([trial.words for trial in trials]), expected, seen).round(3).to_dict("records")


def _stored(fit: Regression, papers: Papers, terms: Sequence[str], scale: float, facts: dict[str, Any]) -> Fit:
    return Fit(
        about=f"Fitted on the words and activation peaks of {facts['n_papers']:,} neuroimaging papers. A map predicts "
        "where papers that use a word report more peaks than the average paper. It is not one person's response to "
        "the word, and as peaks have no sign, a negative value means fewer peaks, not deactivation.",
        units=_UNITS,
        voxels=Voxels.on_grid(np.argwhere(papers.mask), papers.affine, papers.mask.shape),
        vector_weights=scale * fit.vector_weights,
        table=Table(terms, fit.corrections),
        table_weights=scale * np.eye(len(fit.basis)),
        intercept=-scale * fit.centre @ fit.vector_weights,
        basis=fit.basis,
        facts=facts,
    )


def _leading_papers(weights: Any) -> np.ndarray:
    """(n_terms, PAPERS_A_TERM): the rows of the papers in which each term weighs most, padded with 0."""
    by_term = weights.T.tocsr()
    leading = np.zeros((by_term.shape[0], PAPERS_A_TERM), np.min_scalar_type(weights.shape[0]))
    for term, (start, end) in enumerate(zip(by_term.indptr, by_term.indptr[1:], strict=False)):
        rows = by_term.indices[start:end][best(by_term.data[start:end], PAPERS_A_TERM)]
        leading[term, : len(rows)] = rows
    return leading
