"""One person's scans of words, whatever file they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from neurosem_core.corpus.tokens import normalise
from neurosem_core.errors import NeurosemError, quoted

# The field of view of the MNI152 template, with a centimetre to spare.
_MNI_BOX = np.array([[-100, -136, -82], [100, 100, 118]])
_LEAST_INSIDE = 0.95
NOT_MNI_REMEDY = "Register the scans to MNI152, or pass --no-coordinates to score them without maps."


@dataclass(frozen=True, eq=False)
class Study:
    """`trials` is (n_trials, n_voxels), and `stimuli` names the word of each trial; words may repeat.

    `mni` is (n_voxels, 3) in millimetres, or None, and `grid` the affine and shape of the image that the voxels came
    from, if that is known. `preselected` voxels were chosen with all the words in view, which flatters any score.
    `usable` marks the voxels of the file that were kept in reading, and `notes` tell the user about the rest.
    """

    name: str
    trials: np.ndarray
    stimuli: tuple[str, ...]
    usable: np.ndarray
    mni: np.ndarray | None = None
    categories: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    grid: tuple[np.ndarray, tuple[int, ...]] | None = None
    preselected: bool = False

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The distinct stimuli, in the order in which they were first shown."""
        return tuple(dict.fromkeys(self.stimuli))

    @cached_property
    def _trials_of_words(self) -> list[np.ndarray]:
        codes = pd.Index(self.words).get_indexer(pd.Index(self.stimuli))
        return [np.flatnonzero(codes == code) for code in range(len(self.words))]

    @cached_property
    def images(self) -> np.ndarray:
        """(n_words, n_voxels): the mean of each word's trials."""
        return np.stack([self.trials[rows].mean(axis=0, dtype=np.float64) for rows in self._trials_of_words])

    @property
    def n_voxels(self) -> int:
        return self.trials.shape[1]

    @property
    def n_repetitions(self) -> int:
        """How often every word was shown, at least."""
        return min(len(rows) for rows in self._trials_of_words)

    @cached_property
    def repetitions(self) -> np.ndarray:
        """(n_words, n_repetitions, n_voxels): each word's first `n_repetitions` trials."""
        count = self.n_repetitions
        return self.trials[np.stack([rows[:count] for rows in self._trials_of_words])]

    def of_words(self, words: Sequence[str]) -> "Study":
        """The trials of these words alone, with `words` in this order."""
        trials = dict(zip(self.words, self._trials_of_words, strict=True))
        keep = np.concatenate([trials[word] for word in words])
        return replace(self, trials=self.trials[keep], stimuli=tuple(self.stimuli[row] for row in keep))

    def standardised(self) -> "Study":
        """Each trial at mean 0 and deviation 1 over its voxels, for scans whose scales cannot be compared."""
        centred = self.trials - self.trials.mean(axis=1, keepdims=True)
        deviation = centred.std(axis=1, keepdims=True)
        return replace(self, trials=centred / np.where(deviation > 0, deviation, 1))


def make_study(
    name: str,
    trials: np.ndarray,
    stimuli: Sequence[str],
    mni: np.ndarray | None = None,
    categories: Mapping[str, str] | None = None,
) -> Study:
    """Check arrays against each other, and leave out the voxels that are missing or never vary."""
    trials = np.asarray(trials)
    if trials.ndim != 2 or trials.dtype.kind not in "fiu" or not trials.size:
        raise NeurosemError(
            f"{name} holds an array of shape {trials.shape} and type {trials.dtype}, where numbers were expected, "
            "a row for each stimulus and a column for each voxel."
        )
    if len(stimuli) != len(trials):
        remedy = "Transpose the array." if len(stimuli) == trials.shape[1] else "List one word for each, in order."
        raise NeurosemError(f"{name} has {len(trials):,} images, but {len(stimuli):,} stimulus words. {remedy}")
    # Were "Dog" and "dog" two words, a model would be trained on the word that it is tested on.
    spellings: dict[str, str] = {}
    typed = [" ".join(str(word).split()) for word in stimuli]
    stimuli = tuple(spellings.setdefault(normalise(word), word) for word in typed)
    if "" in stimuli:
        raise NeurosemError(f"Image {stimuli.index('') + 1} of {name} has no stimulus word. Name it, or remove it.")
    trials = trials.astype(np.float32, copy=False)
    usable, notes = _usable_voxels(name, trials, stimuli)
    if merged := [(word, kept) for word, kept in zip(typed, stimuli, strict=True) if word != kept]:
        notes += (f"{name}: spellings such as {quoted(merged[0][0])} count as repeats of {quoted(merged[0][1])}.",)
    if mni is not None:
        mni = _checked_coordinates(name, np.asarray(mni), usable)
    return Study(name, np.ascontiguousarray(trials[:, usable]), stimuli, usable, mni, dict(categories or {}), notes)


def _usable_voxels(name: str, trials: np.ndarray, stimuli: Sequence[str]) -> tuple[np.ndarray, tuple[str, ...]]:
    finite = np.isfinite(trials)
    complete, recorded = finite.all(axis=0), finite.any(axis=0)
    if not recorded.any():
        raise NeurosemError(f"Every voxel of {name} is NaN or infinite. Export the scans again.")
    if complete.sum() < recorded.sum() / 2:
        worst = int(finite.sum(axis=1).argmin())
        raise NeurosemError(
            f"{(recorded & ~complete).sum():,} of the {recorded.sum():,} voxels of {name} are NaN or infinite in some "
            f"image, most of all in image {worst + 1} ({quoted(stimuli[worst])}). Remove or repair such images."
        )
    usable = complete & (trials != trials[0]).any(axis=0)
    if not usable.any():
        raise NeurosemError(f"No voxel of {name} differs between images. Give one image for each stimulus.")
    reasons = {"are NaN or infinite in some image": ~complete, "never vary": complete & ~usable}
    notes = tuple(
        f"{name}: left out {voxels.sum():,} of {len(voxels):,} voxels, which {reason}."
        for reason, voxels in reasons.items()
        if voxels.any()
    )
    return usable, notes


def _checked_coordinates(name: str, mni: np.ndarray, usable: np.ndarray) -> np.ndarray:
    if mni.shape != (len(usable), 3) or mni.dtype.kind not in "fiu":
        raise NeurosemError(
            f"{name} has {len(usable):,} voxels, but coordinates of shape {mni.shape}. "
            "Give x, y and z in millimetres for each voxel."
        )
    mni = mni[usable].astype(np.float32)
    if not np.isfinite(mni).all():
        raise NeurosemError(f"Some coordinates of {name} are NaN or infinite. Remove those voxels.")
    if len(mni) > 1 and np.abs(mni).max() < 1:
        raise NeurosemError(f"The coordinates of {name} are all under 1, as metres are. Give them in millimetres.")
    if mni.min() >= 0 and not (mni % 1).any() and all(1 in np.diff(np.unique(axis)) for axis in mni.T):
        raise NeurosemError(
            f"The coordinates of {name} look like voxel indices: whole numbers in steps of 1, none negative. "
            "Turn them into MNI millimetres with the image's affine, or pass --no-coordinates."
        )
    inside = ((mni >= _MNI_BOX[0]) & (mni <= _MNI_BOX[1])).all(axis=1)
    if inside.mean() < _LEAST_INSIDE:
        spans = ", ".join(f"{axis} {mm.min():.0f} to {mm.max():.0f}" for axis, mm in zip("xyz", mni.T, strict=True))
        raise NeurosemError(
            f"{name} is not in MNI space: {1 - inside.mean():.0%} of its voxels lie outside the template "
            f"({spans} mm). {NOT_MNI_REMEDY}"
        )
    return mni
