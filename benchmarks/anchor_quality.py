"""`python -m benchmarks.anchor_quality`: what each anchor score finds, and how well it holds across seeds."""

import json
import lzma
import re
import tempfile
import tomllib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import DATA_DIR
from neurosem_core import Atlas
from neurosem_core.alignment.recipe import SCORES
from neurosem_core.build import BuildSettings, build_atlas
from neurosem_core.studies.anchor_ranking import matched_auc, rank_anchors
from neurosem_core.studies.anchor_recipes import candidates_of

MERGED = (
    ("album", "river"),
    ("church", "players"),
    ("species", "election"),
    ("film", "army"),
    ("software", "village"),
    ("guitar", "parliament"),
    ("disease", "football"),
    ("aircraft", "poetry"),
    ("bishop", "molecules"),
    ("railway", "episodes"),
)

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


def plant_shifts(lines: Iterable[str], out: Path) -> None:
    """Copy a JSON Lines corpus, with both words of each pair in `MERGED` made into one token."""
    tokens = {word: "".join(pair) for pair in MERGED for word in pair}
    pattern = re.compile(rf"\b({'|'.join(tokens)})\b", re.IGNORECASE | re.ASCII)
    with out.open("w") as file:
        for line in lines:
            text = pattern.sub(lambda match: tokens[match[0].lower()], json.loads(line)["text"])
            print(json.dumps({"text": text}), file=file)


def percentiles(atlas: Atlas, words: Iterable[str], score: str = "scaled") -> pd.DataFrame:
    """score, polysemy: where the words stand among those with 100 uses or more. 1 is the worst anchor, most senses."""
    table = rank_anchors(atlas, score).set_index("word")
    return table[table["count"] >= _COMMON][["score", "polysemy"]].rank(pct=True).reindex(list(words)).dropna()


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
    planted = ["".join(pair) for pair in MERGED]
    with tempfile.TemporaryDirectory() as folder, lzma.open(shard, "rt", encoding="utf-8") as lines:
        plant_shifts(lines, corpus := Path(folder, "planted.jsonl"))
        first, second = (build_atlas(corpus, Path(folder, str(seed)), BuildSettings(seed=seed)) for seed in (0, 1))
        rows = {
            score: {
                "AUC, unseen half": homonym_auc(atlas, score, 1),
                "AUC, all": homonym_auc(atlas, score, None),
                **stability(first, second, score),
                "planted: median percentile": percentiles(first, planted, score)["score"].median(),
            }
            for score in SCORES
        }
        print(percentiles(first, planted).round(2), end="\n\n")
    print("{} homonyms and {} one-meaning words".format(*(mask.sum() for mask in labelled_words(atlas, None))))
    print(f"Each seed gives {first}")
    print(pd.DataFrame(rows).T.round(2).to_string())


if __name__ == "__main__":
    main()
