"""The stage that finds the topics and their sentences, and leaves out those too small for a space."""

from pathlib import Path

import numpy as np

from neurosem_core.build.spaces import FEWEST_USES
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.progress import Progress
from neurosem_core.spaces.word2vec import count_uses
from neurosem_core.storage import map_array, read_json, write_json
from neurosem_core.topics.lda import train_lda
from neurosem_core.topics.model import TopicModel
from neurosem_core.topics.subcorpora import Split, split_by_label, split_by_topic

# A map needs more anchors than dimensions, and as many other words again to be judged on.
WORDS_PER_DIM = 3


def find_topics(corpus: Corpus, n_topics: int | None, n_dims: int, seed: int, progress: Progress, folder: Path) -> None:
    """LDA's topics or, with no `n_topics`, the documents' labels."""
    if n_topics is None:
        split = split_by_label(corpus)
    else:
        split = split_by_topic(corpus, train_lda(corpus, n_topics, seed, progress=progress))
    needed = WORDS_PER_DIM * n_dims
    sizes = np.array([(count_uses(corpus, sentences) >= FEWEST_USES).sum() for sentences in split.sentences])
    kept = np.flatnonzero(sizes >= needed)
    if len(kept) < 2:
        raise NeurosemError(
            f"Fewer than two topics are large enough for a space: each needs {needed:,} words that it uses "
            f"{FEWEST_USES} times. Add text, or ask for fewer topics or dimensions."
        )
    notes = [
        f"Left out {quoted(split.names[topic])}: it uses only {sizes[topic]:,} words {FEWEST_USES} times or more, "
        f"and a space needs {needed:,}."
        for topic in np.flatnonzero(sizes < needed)
    ]
    split.model.keep(kept).save(folder)
    for place, topic in enumerate(kept):
        np.save(folder / f"sentences-{place}.npy", split.sentences[topic])
    names, titles = [split.names[topic] for topic in kept], [split.titles[topic] for topic in kept]
    write_json(folder / "split.json", {"names": names, "titles": titles, "ordered": split.ordered, "notes": notes})


def load_topics(corpus: Corpus, folder: Path) -> tuple[Split, list[str]]:
    """What `find_topics` kept, and its notes on the rest."""
    saved = read_json(folder / "split.json")
    sentences = [map_array(folder / f"sentences-{topic}.npy") for topic in range(len(saved["names"]))]
    model = TopicModel.load(folder, corpus.vocabulary)
    return Split(model, saved["names"], sentences, saved["titles"], saved["ordered"]), saved["notes"]
