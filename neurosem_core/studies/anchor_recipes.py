"""An atlas under another recipe for its alignment, for a moment or saved."""

import shutil
from dataclasses import replace
from os import PathLike
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from neurosem_core.alignment.alignment import FILE_PREFIX, POORLY_ALIGNED, Alignment, fit_alignment
from neurosem_core.alignment.anchors import Candidates
from neurosem_core.alignment.recipe import N_ANCHORS, Recipe
from neurosem_core.atlas import Atlas
from neurosem_core.atlas.store import ATLAS
from neurosem_core.storage import Folder
from neurosem_core.studies.portrait import Portrait

_candidates: WeakKeyDictionary[Folder, Candidates] = WeakKeyDictionary()


def candidates_of(atlas: Atlas) -> Candidates:
    """The atlas's anchor candidates. They keep their scores for as long as it is open, whatever its alignment."""
    if atlas.folder not in _candidates:
        scores = np.full(len(atlas), np.nan, np.float32)
        scores[atlas.alignment.candidates] = atlas.alignment.scores
        # Of imported vectors, only the words of two files or more are candidates.
        masks = [~np.isnan(scores[space.ids]) for space in atlas.topic_spaces]
        spaces = [
            space if own.all() else space.subset(own) for space, own in zip(atlas.topic_spaces, masks, strict=True)
        ]
        _candidates[atlas.folder] = Candidates(atlas.space, spaces, atlas.vocabulary, scores)
    return _candidates[atlas.folder]


def realign(atlas: Atlas, recipe: Recipe) -> Atlas:
    """The atlas with its topics aligned by `recipe`. Nothing is written, and `atlas` stays as it is."""
    return atlas.with_alignment(fit_alignment(candidates_of(atlas), recipe))


def random_alignment(atlas: Atlas, seed: int) -> Alignment:
    """The paper's control: the atlas's kind of map on random anchors, as many as it has or else 5,000 a topic."""
    own = atlas.alignment.recipe
    return fit_alignment(candidates_of(atlas), Recipe("random", own.n_anchors or N_ANCHORS, own.map, seed=seed))


def under_alignment(found: Portrait, atlas: Atlas) -> Portrait:
    """The same topics in the same order, under the atlas's maps: for two recipes side by side."""
    aligned = np.array([atlas.vector(found.word, topic) for topic in found.topics["topic"]])
    return replace(found, aligned=aligned, topics=found.topics.assign(cosine=aligned @ atlas.vector(found.word)))


def unusable_words(atlas: Atlas, recipe: Recipe) -> list[str]:
    """A note on the words of the recipe's own list that cannot be anchors, if there are any."""
    candidates, ids = candidates_of(atlas), map(atlas.vocabulary.find, recipe.words)
    found = [word_id for word_id in ids if word_id is not None and candidates.n_topics[word_id]]
    n_missing, n_held_out = len(recipe.words) - len(found), int(candidates.held_out[found].sum())
    if not n_missing + n_held_out:
        return []
    return [
        f"Of your {len(recipe.words):,} words, {n_missing:,} have no topic vector in this atlas, "
        f"and {n_held_out:,} are held out to judge the maps."
    ]


def save_atlas(atlas: Atlas, out: str | PathLike[str], replace: bool = False) -> None:
    """Write the atlas with its present alignment. All its other files are copied as they are."""
    facts = {key: value for key, value in atlas.manifest.items() if key != "files"}
    kept = [note for note in facts["notes"] if not note.startswith(POORLY_ALIGNED)]
    facts["notes"] = kept + atlas.alignment.cautions(atlas.labels)
    with ATLAS.create(Path(out).expanduser(), facts, replace) as folder:
        for name in atlas.manifest["files"]:
            if not name.startswith(FILE_PREFIX):
                shutil.copyfile(atlas.folder.unchanged_file(name), folder / name)
        atlas.alignment.save(folder)
