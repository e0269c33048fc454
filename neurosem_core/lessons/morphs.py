"""Below the word: Morfessor Baseline (Creutz and Lagus 2002), which finds the cheapest lexicon of word pieces."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import pandas as pd

from neurosem_core.errors import NeurosemError, quoted

LONGEST_WORD = 40


class Segmenter:
    """A lexicon of pieces, given by how the training words were split."""

    def __init__(self, splits: Sequence[Sequence[str]]) -> None:
        self.splits = splits

    @classmethod
    def train(cls, words: Sequence[str], corpus_weight: float = 1.0, seed: int = 0) -> Segmenter:
        """Learn from a list of distinct words. A lower `corpus_weight` gives shorter pieces."""
        import morfessor

        spelt = [word for word in words if word.isalpha() and len(word) <= LONGEST_WORD]
        if len(spelt) < 2:
            raise NeurosemError("Morfessor compares words: give it two or more, made of letters.")
        morfessor.utils.show_progress_bar = False
        model = morfessor.BaselineModel(corpusweight=corpus_weight)
        model.load_data((1, word) for word in spelt)
        # The library shuffles with the global generator, which is put back as it was.
        state = random.getstate()
        random.seed(seed)
        model.train_batch()
        random.setstate(state)
        return cls([pieces for _, _, pieces in model.get_segmentations()])

    @cached_property
    def pieces(self) -> Mapping[str, int]:
        """How often the training words use each piece, commonest first."""
        return pd.Series([piece for split in self.splits for piece in split]).value_counts().to_dict()

    @cached_property
    def _model(self) -> Any:
        import morfessor

        model = morfessor.BaselineModel()
        model.load_segmentations((count, piece, [piece]) for piece, count in self.pieces.items())
        return model

    def segment(self, word: str) -> list[str]:
        """The likeliest split of any word, seen or not, into known pieces."""
        if not 0 < len(word) <= LONGEST_WORD:
            raise NeurosemError(f"{quoted(word)} cannot be split. Give a word of 1 to {LONGEST_WORD} letters.")
        return self._model.viterbi_segment(word, addcount=0)[0]
