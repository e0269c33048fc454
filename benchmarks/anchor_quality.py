"""`python -m benchmarks.anchor_quality`: whether each anchor score finds one-meaning words, and holds across seeds."""

import tempfile
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import DATA_DIR
from neurosem_core import Atlas
from neurosem_core.alignment.recipe import SCORES
from neurosem_core.build import BuildSettings, build_atlas
from neurosem_core.studies.anchor_ranking import matched_auc
from neurosem_core.studies.anchor_recipes import candidates_of

_COMMON = 100


def labelled_words(atlas: Atlas, half: int | None) -> list[np.ndarray]:
    """Masks of the homonyms and the one-meaning words. The scaled score was chosen on half 0 of each list."""
    lists = tomllib.loads(Path(__file__).with_name("anchor_words.toml").read_text("utf-8"))
    masks = []
    for name in ("homonyms", "one_meaning"):
        ids = [atlas.vocabulary.id(word) for word in lists[name].split() if word in atlas]
        known = np.intersect1d(ids, atlas.alignment.candidates)
        masks.append(np.isin(atlas.space.ids, known if half is None else known[half::2]))
    return masks


def homonym_auc(atlas: Atlas, score: str, half: int | None) -> float:
    return matched_auc(candidates_of(atlas).scores(score), atlas.vocabulary.counts, *labelled_words(atlas, half))


def stability(first: Atlas, second: Atlas, score: str) -> dict[str, float]:
    """For two atlases of one corpus: Spearman's correlation of the scores, and the overlap of each end's tenth."""
    scores = pd.DataFrame(np.column_stack([candidates_of(atlas).scores(score) for atlas in (first, second)])).dropna()
    ranks = scores.rank(pct=True)
    common = scores[first.vocabulary.counts[scores.index] >= _COMMON]
    return {
        "seeds: Spearman": ranks.corr()[0][1],
        f"at {_COMMON}+ uses": common.corr("spearman")[0][1],
        "best tenth kept": (ranks[1][ranks[0] <= 0.1] <= 0.1).mean(),
        "worst tenth kept": (ranks[1][ranks[0] > 0.9] > 0.9).mean(),
    }


def main() -> None:
    atlas, shard = Atlas.open(), DATA_DIR / "corpus" / "wiki-00.jsonl.xz"
    with tempfile.TemporaryDirectory() as folder:
        first, second = (build_atlas(shard, Path(folder, str(seed)), BuildSettings(seed=seed)) for seed in (0, 1))
        rows = {
            score: {
                "AUC, unseen half": homonym_auc(atlas, score, 1),
                "AUC, all": homonym_auc(atlas, score, None),
                **stability(first, second, score),
            }
            for score in SCORES
        }
    print("{} homonyms and {} one-meaning words".format(*(mask.sum() for mask in labelled_words(atlas, None))))
    print(f"Each seed gives {first}")
    print(pd.DataFrame(rows).T.round(2).to_string())


if __name__ == "__main__":
    main()
