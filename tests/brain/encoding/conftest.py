import numpy as np
import pytest
from scipy.io import savemat

NOUNS = {"dog": "animal", "cat": "animal", "horse": "animal", "car": "vehicle", "train": "vehicle", "truck": "vehicle"}
NOUNS |= {"house": "building", "church": "building"}


@pytest.fixture(scope="session")
def write_mitchell():
    """Writes simulated trials in the documented layout. "dog" excites the voxels at x index 45, on the left."""

    def write(path, index_type=np.uint8, seed=0):
        rng = np.random.default_rng(seed)
        coordinates = np.array([(x, y, z) for z in (11, 12, 13) for y in (29, 30, 31) for x in (7, 8, 44, 45)])
        shown = [(word, epoch) for epoch in (1, 2, 3) for word in rng.permutation(list(NOUNS))]
        info = np.empty(
            (1, len(shown)), [(name, object) for name in ("cond", "cond_number", "word", "word_number", "epoch")]
        )
        data = np.empty((len(shown), 1), object)
        for trial, (word, epoch) in enumerate(shown):
            info[0, trial] = (NOUNS[word], 2, str(word), 1, epoch)
            data[trial, 0] = rng.normal(size=(1, len(coordinates))) + 9 * (word == "dog") * (coordinates[:, 0] == 45)
        columns = np.zeros((51, 61, 23), np.uint16)
        columns[tuple(coordinates.T - 1)] = np.arange(1, len(coordinates) + 1)
        meta = {"study": "science", "subject": "P1", "ntrials": len(shown), "nvoxels": len(coordinates)}
        meta |= {
            "dimx": 51,
            "dimy": 61,
            "dimz": 23,
            "colToCoord": coordinates.astype(index_type),
            "coordToCol": columns,
        }
        savemat(path, {"meta": meta, "info": info, "data": data}, do_compression=True)
        return path

    return write
