"""Scans from files. Nothing here uses the network."""

import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from neurosem_core.brain.encoding.matlab import load_matlab
from neurosem_core.brain.encoding.study import NOT_MNI_REMEDY, Study, make_study
from neurosem_core.brain.encoding.tables import read_scan_table, read_stimuli
from neurosem_core.brain.volume import transform
from neurosem_core.errors import NeurosemError

_SUFFIXES = (".mat", ".nii", ".nii.gz", ".npz", ".npy", ".csv", ".tsv")
_UNLABELLED = (".nii", ".nii.gz", ".npy")
_MOST_VALUES = 1_000_000_000
_OTHER_SPACES = {1: "scanner", 3: "Talairach"}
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
        shown, images = read_scan_table(path)
        arrays = {"images": images, "words": shown}
    else:
        arrays = _read_numpy(path)
    stimuli = arrays.get("words", listed)
    if stimuli is None:
        raise NeurosemError(f"{path} does not say which word each image shows. Pass a table of them with --words.")
    if len(arrays.get("categories", ())) == len(stimuli):
        categories = dict(zip(stimuli, arrays["categories"], strict=True)) | categories
    name = path.name[: -len(suffix)].removeprefix("measured_")
    study = make_study(name, arrays["images"], stimuli, arrays.get("mni") if coordinates else None, categories)
    return replace(study, grid=arrays.get("grid"), notes=(*study.notes, *arrays.get("cautions", ())))


def load_studies(
    paths: Sequence[Path], tables: Sequence[Path] = (), mask: Path | None = None, coordinates: bool = True
) -> list[Study]:
    """A file a person, with one table of words for all of them, or one for each.

    Files of one name, such as sub-01/func/betas.nii and sub-02/func/betas.nii, are named by the folders that differ.
    """
    if len(tables) not in (0, 1, len(paths)):
        raise NeurosemError(
            f"There are {len(tables)} tables of words for {len(paths)} files of scans. "
            "Give --words once for all, or once for each file, in the same order."
        )
    each = tables if len(tables) == len(paths) else [tables[0] if tables else None] * len(paths)
    studies = [load_study(path, table, mask, coordinates) for path, table in zip(paths, each, strict=True)]
    notes = list(studies[0].notes)
    if len(tables) == 1 and sum(path.name.lower().endswith(_UNLABELLED) for path in paths) > 1:
        notes += [f"All are taken to have seen the words in the order of {tables[0]}. If not, give --words for each."]
    if coordinates and all(study.mni is None for study in studies):
        notes += ["These scans have no coordinates ('mni' in an .npz file), so they give scores but no maps."]
    studies[0] = replace(studies[0], notes=tuple(notes))
    if len({study.name for study in studies}) == len(studies):
        return studies
    parts = [path.absolute().parts for path in paths]
    common = set(parts[0]).intersection(*parts)
    return [
        replace(study, name="/".join(part for part in own if part not in common) or study.name)
        for study, own in zip(studies, parts, strict=True)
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
        raise NeurosemError(f"{path} has no array named 'images', only {', '.join(names)}. Save the scans as 'images'.")
    return arrays


def _read_nifti(path: Path, mask: Path | None, coordinates: bool) -> dict[str, Any]:
    image, volumes = _open_nifti(path)
    if volumes.ndim != 4:
        raise NeurosemError(f"{path} has shape {image.shape}. Give a 4-D image, a volume for each stimulus.")
    space = image.header["sform_code"] or image.header["qform_code"]
    if coordinates and not (space and image.affine[:3, 3].any()):
        raise NeurosemError(f"{path} is not in MNI space: its header gives it no origin. {NOT_MNI_REMEDY}")
    inside = np.nan_to_num(volumes).any(axis=3)
    if mask:
        from nibabel import Nifti1Image
        from nilearn.image import resample_img

        mask_image, mask_values = _open_nifti(mask)
        if mask_values.ndim != 3:
            raise NeurosemError(f"The mask {mask} has shape {mask_image.shape}. Give a 3-D image.")
        chosen = Nifti1Image((mask_values > 0).astype(np.uint8), mask_image.affine)
        inside &= resample_img(chosen, image.affine, inside.shape, interpolation="nearest").get_fdata() > 0
    if not inside.any():
        raise NeurosemError(f"{path} holds only zeros and NaN{' inside the mask' if mask else ''}. Check the export.")
    # Some programs write "scanner" on registered images too, so the label alone refuses nothing.
    caution = f"The header of {path} says that it is in {_OTHER_SPACES.get(int(space))} space, and it is drawn as MNI."
    return {
        "cautions": [f"{caution} If that is wrong: {NOT_MNI_REMEDY}"] * (coordinates and int(space) in _OTHER_SPACES),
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
        # AFNI puts its volumes on a fifth axis, and many masks have a fourth of length 1.
        shape = (*image.shape[:3], *(length for length in image.shape[3:] if length > 1))
        return image, image.get_fdata(dtype=np.float32).reshape(shape)
    except (*_DAMAGE, nibabel.filebasedimages.ImageFileError, nibabel.spatialimages.HeaderDataError):
        raise NeurosemError(f"{path} cannot be read as NIfTI. It looks cut off or damaged: copy it again.") from None
