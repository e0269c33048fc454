"""The papers behind a word's map."""

from __future__ import annotations

import lzma
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from neurosem_core.brain.literature.trust import cues, expected_score, level
from neurosem_core.brain.maps import Status, Trust
from neurosem_core.brain.store import read_arrays
from neurosem_core.brain.vectors import unit_vectors
from neurosem_core.corpus.tokens import as_term
from neurosem_core.spaces.space import best

if TYPE_CHECKING:
    from neurosem_core.brain.model import BrainModel

EVIDENCE_FILE = "evidence.npz"
TITLES_FILE = "titles.txt.xz"
PAPERS_A_TERM = 10

_NEAREST_TERMS = 10
_PAPERS_A_NEIGHBOUR = 2


class Evidence:
    """For each term: how many training papers use it, and the rows of those in which it weighs most."""

    def __init__(self, model: BrainModel) -> None:
        self._model = model
        self._stored = read_arrays(model.folder, EVIDENCE_FILE)
        self._terms = self._stored["terms"].tobytes().decode().split("\n")
        self._index = {as_term(term): row for row, term in enumerate(self._terms)}

    def n_papers(self, word: str) -> int:
        """How many training papers use the word in their title, keywords or abstract."""
        term = self._index.get(as_term(word))
        return 0 if term is None else int(self._stored["used_by"][term])

    def judge(self, word: str, features: np.ndarray) -> tuple[Status, str, Trust]:
        n = self.n_papers(word)
        score = self._score(n, features)
        reason = f"A new paper on this word should fit the map better than another paper {score:.0%} of the time."
        trust = Trust(level(score), f"{reason} Chance is 50%.", score)
        if n:
            return Status.TRAINED_ON, f"{n:,} of the training papers use{'s' * (n == 1)} this word.", trust
        note = "No use of this word was counted in the training papers, so its map comes from words like it."
        return Status.HELD_OUT, note, trust

    def judge_vector(self, vector: np.ndarray, features: np.ndarray) -> Trust:
        score = self._score(0, features)
        return Trust(level(score), f"A word that no paper uses, with a map as strong, would score {score:.0%}.")

    def suited(self, words: Sequence[str]) -> list[str]:
        """The model is meant for any word."""
        return list(words)

    def papers(self, word: str, k: int = PAPERS_A_TERM) -> pd.DataFrame:
        """Title, uses, pmid, link: papers that use the word, then papers that use the terms nearest in meaning."""
        word = self._model.features.spelling(word)
        found = dict.fromkeys(self._rows(as_term(word)), word)
        if len(found) < k:
            terms, vectors = self._neighbours
            for row in best(vectors @ unit_vectors(self._model.atlas, [word])[0], _NEAREST_TERMS):
                found |= {
                    paper: terms[row] for paper in self._rows(terms[row])[:_PAPERS_A_NEIGHBOUR] if paper not in found
                }
        rows = list(found)[:k]
        pmids = self._stored["pmids"][rows].tolist()
        return pd.DataFrame(
            {
                "title": [self._titles[row] for row in rows],
                "uses": [found[row] for row in rows],
                "pmid": pmids,
                "link": [f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" for pmid in pmids],
            }
        )

    def _score(self, n_papers: int, features: np.ndarray) -> float:
        """A carried model keeps only its fidelity's share of the margin over chance."""
        found = cues(np.array([n_papers]), features[None] @ self._model.weights.left / self._stored["scale"])
        score, carry = float(expected_score(found, self._stored["calibration"])[0]), self._model.carry
        return 0.5 + (score - 0.5) * (carry.fidelity if carry else 1)

    def _rows(self, word: str) -> list[int]:
        if not (n := self.n_papers(word)):
            return []
        return self._stored["papers"][self._index[as_term(word)], :n].tolist()

    @cached_property
    def _neighbours(self) -> tuple[list[str], np.ndarray]:
        terms = [term for term in self._terms if term in self._model.atlas]
        return terms, unit_vectors(self._model.atlas, terms)

    @cached_property
    def _titles(self) -> list[str]:
        return lzma.decompress(self._model.folder.unchanged_file(TITLES_FILE).read_bytes()).decode().split("\n")
