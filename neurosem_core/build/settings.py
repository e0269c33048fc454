"""What a user may set for a build, and what follows from the corpus's size."""

from dataclasses import dataclass, field

import numpy as np

from neurosem_core.alignment.recipe import Recipe
from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.word2vec import Word2VecSettings
from neurosem_core.topics.subcorpora import MOST_TOPICS

FEWEST_TOKENS = 100_000
ADVISED_TOKENS = 1_000_000
MOST_DIMS = 1024


@dataclass(frozen=True)
class BuildSettings:
    """`None` leaves a choice to the corpus's size.

    `keep` names words that stay in the vocabulary however rare. `phrases` joins common terms such as new_york.
    `topic_megabytes` bounds the size of the topic vectors, by fewer bits and by leaving out the least telling.
    `sentences` keeps the corpus's text in the atlas, for the concordance. `recipe` chooses the alignment.
    """

    n_topics: int | None = None
    n_dims: int | None = None
    seed: int = 0
    min_count: int | None = None
    keep: tuple[str, ...] = ()
    phrases: bool = False
    topic_megabytes: float | None = None
    sentences: bool = True
    recipe: Recipe = field(default_factory=Recipe)

    def __post_init__(self) -> None:
        for name, value, low, high in (
            ("number of topics", self.n_topics, 2, MOST_TOPICS),
            ("number of dimensions", self.n_dims, 2, MOST_DIMS),
            ("seed", self.seed, 0, 2**32 - 1),
            ("minimum count", self.min_count, 1, 10**6),
            ("size of the topic vectors", self.topic_megabytes, 0.1, 10**6),
        ):
            if value is not None and not low <= value <= high:
                raise NeurosemError(f"The {name} must be from {low:,} to {high:,}, not {value:,}.")
        if self.topic_megabytes and self.n_dims and self.n_dims % 2:
            raise NeurosemError("--topic-megabytes packs two dimensions in a byte. Give an even --dim.")


@dataclass(frozen=True)
class Plan:
    """The settings of each stage."""

    n_topics: int
    global_space: Word2VecSettings
    topic_spaces: Word2VecSettings


def plan_build(settings: BuildSettings, n_tokens: int) -> Plan:
    """Small corpora get fewer topics and dimensions, and more epochs."""
    if n_tokens < FEWEST_TOKENS:
        raise NeurosemError(
            f"The corpus is too small: {n_tokens:,} words, rare ones aside. An atlas needs at least "
            f"{FEWEST_TOKENS:,}, and about {ADVISED_TOKENS:,} to be useful. Add text."
        )
    millions = n_tokens / 1e6
    n_topics = settings.n_topics or int(np.clip(round(8 * millions**0.45), 4, 50))
    n_dims = settings.n_dims or (32 if millions < 0.5 else 64 if millions < 5 else 128)
    effort = float(np.clip((100 / millions) ** 0.15, 0.5, 2))
    return Plan(
        n_topics,
        Word2VecSettings("cbow", n_dims, window=6, negative=10, epochs=round(10 * effort), sample=1e-4, rate=0.05),
        Word2VecSettings(
            "skip-gram", n_dims, window=6, negative=4, epochs=round(5 * effort), sample=2e-4, rate=0.04, min_count=5
        ),
    )
