import numpy as np
import pytest

from neurosem_core import Atlas, BrainModel
from neurosem_core.atlas.store import Contents, write_atlas
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.spaces.space import Space


@pytest.fixture(scope="session")
def literature(atlas):
    return BrainModel.open("literature", atlas)


@pytest.fixture(scope="session")
def atlas_of(tmp_path_factory):
    """`atlas_of(words, vectors)` is an atlas with nothing else."""

    def make(words, vectors):
        folder, counts = tmp_path_factory.mktemp("atlas"), np.zeros(len(words), np.int64)
        space = Space(np.arange(len(words), dtype=np.int32), np.asarray(vectors, np.float32), counts)
        write_atlas(Contents(Vocabulary(list(words), counts, counts > 0), space), folder)
        return Atlas.open(folder)

    return make
