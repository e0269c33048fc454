"""`neurosem build` on one shard, beside the paper's recipe on gensim with the same settings and cores.

Our side is the command in a new process, and it also induces senses, which the recipe does not.
"""

import json
import lzma
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.linalg import orthogonal_procrustes

from benchmarks.lda import gensim_lda
from benchmarks.shard import SHARD, gensim_word2vec, write_sentences
from benchmarks.timing import Row, timed_once
from neurosem_core import Atlas
from neurosem_core.spaces.space import unit
from neurosem_core.spaces.word2vec import Word2VecSettings
from neurosem_core.topics.subcorpora import THRESHOLD

_CHUNK = 20_000


def gensim_recipe(settings: dict[str, Any], folder: Path) -> list[np.ndarray]:
    """Section 5.4 of the thesis, from text to maps."""
    from gensim.corpora import Dictionary

    with lzma.open(SHARD) as lines:
        texts = [json.loads(line)["text"].lower() for line in lines]
    articles = [[re.findall(r"\w+", part) for part in re.split(r"(?<=[.!?])\s+|\n", text)] for text in texts]
    sentences = [sentence for article in articles for sentence in article]
    whole = Word2VecSettings(**{**settings["global_space"], "min_count": 5})
    space = gensim_word2vec(write_sentences(sentences, folder / "text"), whole)

    documents = [[word for sentence in article for word in sentence] for article in articles]
    dictionary = Dictionary(documents)
    dictionary.filter_extremes(no_above=0.2, keep_n=25_000)
    lda = gensim_lda(list(map(dictionary.doc2bow, documents)), dictionary, settings["n_topics"])
    bags = list(map(dictionary.doc2bow, sentences))
    gamma = np.concatenate([lda.inference(bags[i : i + _CHUNK])[0] for i in range(0, len(bags), _CHUNK)])
    members = gamma / gamma.sum(axis=1, keepdims=True) > THRESHOLD

    part = Word2VecSettings(**settings["topic_spaces"])
    subcorpora = ([sentences[i] for i in np.flatnonzero(member)] for member in members.T)
    topics = [gensim_word2vec(write_sentences(subcorpus, folder / "text"), part) for subcorpus in subcorpora]

    shared = [word for word in space.index_to_key if all(word in topic for topic in topics)]
    target, sources = unit(space[shared]), [unit(topic[shared]) for topic in topics]
    mean = sum(source @ source.T for source in sources) / len(sources)
    anchors = np.argsort(np.linalg.norm(mean - target @ target.T, axis=1))[:5000]
    return [orthogonal_procrustes(source[anchors], target[anchors])[0] for source in sources]


def run() -> list[Row]:
    with TemporaryDirectory() as name:
        out = Path(name) / "atlas"
        command = [sys.executable, "-m", "neurosem_core", "build", str(SHARD), "--out", str(out)]
        _, seconds = timed_once(partial(subprocess.run, command, check=True, capture_output=True))
        settings = Atlas.open(out).manifest["settings"]
        _, peer_seconds = timed_once(partial(gensim_recipe, settings, Path(name)))
    note = f"{settings['n_topics']} topics, {settings['n_dims']} dimensions"
    return [Row("the whole build, senses included", seconds, "the paper's recipe on gensim", peer_seconds, note)]
