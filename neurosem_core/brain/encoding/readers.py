"""Scans from files. Nothing here uses the network."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from neurosem_core.brain.encoding.matlab import load_matlab
from neurosem_core.brain.encoding.study import NOT_MNI_REMEDY, Study, make_study
from neurosem_core.brain.encoding.tables import read_feature_table, read_stimuli
from neurosem_core.brain.volume import transform
from neurosem_core.errors import NeurosemError

_SUFFIXES = (".mat", ".nii", ".nii.gz", ".npz", ".npy", ".csv", ".tsv")
_MOST_VALUES = 1_000_000_000
_DAMAGE = (OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile)


def load_study(
    path: Path | str, words: Path | str | None = None, mask: Path | str | None = None, coordinates: bool = True
) -> Study:
    """Read one person's scans.

    | file | holds |
    | --- | --- |
    | `.mat` | Mitchell's or Pereira's original layout |
    | `.nii`, `.nii.gz` | a 4-D image in MNI space, a volume for each row of `words`; `mask` picks voxels |
    | `.npz` | `images` (stimuli by voxels), `words`, and optionally `mni` (voxels by 3) and `categories` |
    | `.npy` | stimuli by voxels, a row for each row of `words` |
    | `.csv`, `.tsv` | a header, then a word and its voxels on each line |

    A file that names its own stimuli takes only the categories from `words`.
    """
    path = Path(path)
    suffix = next((suffix for suffix in _SUFFIXES if path.name.lower().endswith(suffix)), None)
    if not path.is_file():
        raise NeurosemError(f"There is no file {path}. Check its name.")
    if suffix is None:
        raise NeurosemError(f"{path} is no kind of scan that neurosem reads. Give {', '.join(_SUFFIXES)}.")
    if mask and not suffix.startswith(".nii"):
        raise NeurosemError(f"A mask applies to NIfTI images, and {path} is none. Leave out --mask.")
    listed, categories = read_stimuli(Path(words)) if words else (None, {})
    if suffix == ".mat":
        study = load_matlab(path)
        return replace(study, mni=study.mni if coordinates else None, categories={**study.categories, **categories})

    if suffix.startswith(".nii"):
        arrays = _read_nifti(path, Path(mask) if mask else None, coordinates)
    elif suffix in (".csv", ".tsv"):
        table = read_feature_table(path)
        arrays = {"images": table.to_numpy(), "words": list(table.index)}
    else:
        arrays = _read_numpy(path)
    stimuli = arrays.get("words", listed)
    if stimuli is None:
        raise NeurosemError(f"{path} does not say which word each image shows. Pass a table of them with --words.")
    if len(arrays.get("categories", ())) == len(stimuli):
        categories = dict(zip(stimuli, arrays["categories"], strict=True)) | categories
    name = path.name[: -len(suffix)].removeprefix("measured_")
    study = make_study(name, arrays["images"], stimuli, arrays.get("mni") if coordinates else None, categories)
    return replace(study, grid=arrays.get("grid"))


def name_apart(studies: Sequence[Study], paths: Sequence[Path]) -> list[Study]:
    """Put the folder before names that repeat, as in sub-01/betas.nii and sub-02/betas.nii."""
    uses = Counter(study.name for study in studies)
    return [
        replace(study, name=f"{path.resolve().parent.name}/{path.name}") if uses[study.name] > 1 else study
        for study, path in zip(studies, paths, strict=True)
    ]


def _read_numpy(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = np.load(file)
            if isinstance(content, np.ndarray):
                return {"images": content}
            names = content.files
            arrays: dict[str, Any] = {key: content[key] for key in ("images", "mni") if key in names}
            if "words" in names and len(others := set(names) - {"words", "categories", "mni"}) == 1:
                arrays["images"] = content[others.pop()]
            for key in {"words", "categories"} & set(names):
                arrays[key] = [text.decode() if isinstance(text, bytes) else str(text) for text in content[key].ravel()]
    except _DAMAGE:
        raise NeurosemError(
            f"{path} is cut off, damaged, or holds pickled objects, which neurosem never loads. "
            "Copy it again, or save its words as np.array(words, dtype=str)."
        ) from None
    if "images" not in arrays:
        raise NeurosemError(f"{path} has no array named `images`, only {', '.join(names)}. Save the scans as `images`.")
    return arrays


def _read_nifti(path: Path, mask: Path | None, coordinates: bool) -> dict[str, Any]:
    image, volumes = _open_nifti(path)
    if volumes.ndim != 4:
        raise NeurosemError(f"{path} has {volumes.ndim} dimensions. Give a 4-D image, a volume for each stimulus.")
    placed = (image.header["sform_code"] or image.header["qform_code"]) and image.affine[:3, 3].any()
    if coordinates and not placed:
        raise NeurosemError(f"{path} is not in MNI space: its header gives it no origin. {NOT_MNI_REMEDY}")
    inside = np.nan_to_num(volumes).any(axis=3)
    if mask:
        from nilearn.image import resample_to_img

        mask_image, mask_values = _open_nifti(mask)
        if mask_values.ndim != 3:
            raise NeurosemError(f"The mask {mask} has {mask_values.ndim} dimensions. Give a 3-D image.")
        inside &= resample_to_img(mask_image, image.slicer[..., 0], interpolation="nearest").get_fdata() > 0
    if not inside.any():
        raise NeurosemError(f"{path} holds only zeros and NaN{' inside the mask' if mask else ''}. Check the export.")
    return {
        "images": volumes[inside].T,
        "mni": transform(image.affine, np.argwhere(inside)),
        "grid": (image.affine, inside.shape),
    }


def _open_nifti(path: Path) -> tuple[Any, np.ndarray]:
    import nibabel

    try:
        image: Any = nibabel.load(path)
        if np.prod(image.shape, dtype=float) > _MOST_VALUES:
            raise NeurosemError(
                f"{path} has shape {image.shape}, over the limit of {_MOST_VALUES:,} values. Give one response "
                "estimate for each trial, not the time series, at 2 or 3 mm."
            )
        return image, image.get_fdata(dtype=np.float32)
    except (*_DAMAGE, nibabel.filebasedimages.ImageFileError, nibabel.spatialimages.HeaderDataError):
        raise NeurosemError(f"{path} cannot be read as NIfTI. It looks cut off or damaged: copy it again.") from None
