"""What the embedded atlas must hold, measured on it as it is stored."""

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from neurosem_core.evaluation.sets.contexts import load_scws
from neurosem_core.evaluation.sets.words import load_men
from neurosem_core.paths import ASSETS_DIR


def test_coverage(atlas, shared):
    assert all(noun in atlas for noun in pd.read_csv(shared / "fmri" / "mitchell" / "words.csv")["word"])
    assert len(np.unique(np.concatenate([space.ids for space in atlas.topic_spaces]))) >= 25_000
    assert len(set(atlas.labels)) == 50


def test_size():
    sizes = [path.stat().st_size for path in ASSETS_DIR.rglob("*") if path.is_file()]
    assert sum(sizes) <= 95e6
    assert max(sizes) <= 45e6


def test_men(atlas, shared):
    pairs = [(a, b, rating) for a, b, rating in load_men(shared / "eval") if a in atlas and b in atlas]
    assert len(pairs) > 2900
    assert spearmanr([atlas.vector(a) @ atlas.vector(b) for a, b, _ in pairs], [p[2] for p in pairs]).statistic >= 0.72


def test_context_helps_on_scws(atlas, shared):
    pairs = [pair for pair in load_scws(shared / "eval") if pair.word1 in atlas and pair.word2 in atlas]
    ratings = [pair.rating for pair in pairs]
    alone = spearmanr([atlas.vector(p.word1) @ atlas.vector(p.word2) for p in pairs], ratings).statistic
    placed = spearmanr([atlas.similarity(p.word1, p.word2, p.context1, p.context2) for p in pairs], ratings).statistic
    assert placed > max(alone, 0.675)


def test_alignment_holds_on_words_that_were_not_anchors(atlas):
    others = atlas.anchors().query("not used")["word"].sample(1500, random_state=0)
    raw, aligned = (
        np.concatenate([atlas.topic_vectors(word, aligned) @ atlas.vector(word) for word in others]).mean()
        for aligned in (False, True)
    )
    assert abs(raw) < 0.02
    assert aligned >= 0.6
