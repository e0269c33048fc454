"""What a build will cost, before it starts."""

from dataclasses import dataclass

from neurosem_core.build.settings import BuildSettings, plan_build
from neurosem_core.workers import count_cores

# Set from builds of 6 and 97 million words. Training is linear in words, epochs and dimensions.
_START_SECONDS = 10
_CORE_SECONDS_PER_WORD = 2e-6
_CORE_SECONDS_PER_STEP = 2e-9
_USEFUL_CORES = 16
_START_BYTES = 300e6
_BYTES_PER_CORE = 150e6
_BYTES_PER_VECTOR_DIM = 100
_DISK_BYTES_PER_WORD = 30


@dataclass(frozen=True)
class Estimate:
    """The settings that the corpus's size leads to, and rough costs: machines differ by a factor of two or more."""

    n_topics: int
    n_dims: int
    seconds: float
    memory_bytes: float
    disk_bytes: float


def estimate_build(n_words: int, settings: BuildSettings) -> Estimate:
    """Raises `NeurosemError` for a corpus that the build would refuse as too small."""
    plan = plan_build(settings, n_words)
    n_dims, n_cores = plan.global_space.n_dims, min(count_cores(), _USEFUL_CORES)
    steps = n_words * n_dims * (plan.global_space.epochs + plan.topic_spaces.epochs)
    core_seconds = n_words * _CORE_SECONDS_PER_WORD + steps * _CORE_SECONDS_PER_STEP
    vector_bytes = 9 * n_words**0.5 * n_dims * _BYTES_PER_VECTOR_DIM  # Heaps' law gives the vocabulary.
    return Estimate(
        n_topics=plan.n_topics,
        n_dims=n_dims,
        seconds=_START_SECONDS + core_seconds / n_cores,
        memory_bytes=_START_BYTES + n_cores * _BYTES_PER_CORE + vector_bytes,
        disk_bytes=n_words * _DISK_BYTES_PER_WORD + vector_bytes / 4,
    )
