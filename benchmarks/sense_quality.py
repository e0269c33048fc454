"""`python -m benchmarks.sense_quality`: the embedded senses of model-labelled homonyms and one-meaning words."""

import tomllib
from pathlib import Path

from scipy.stats import spearmanr

from neurosem_core import Atlas
from neurosem_core.studies.anchor_ranking import matched_auc


def main() -> None:
    table = Atlas.open().polysemy()
    lists = tomllib.loads(Path(__file__).with_name("anchor_words.toml").read_text("utf-8"))
    homonyms, plain = (table["word"].isin(lists[name].split()).to_numpy() for name in ("homonyms", "one_meaning"))
    scores, counts, senses = (table[name].to_numpy() for name in ("score", "count", "senses"))
    print(f"one-meaning words with one sense: {(senses[plain] == 1).mean():.3f} of {plain.sum()}")
    print(f"homonyms with several: {(senses[homonyms] > 1).mean():.3f} of {homonyms.sum()}")
    print(f"all words with one sense: {(senses == 1).mean():.3f} of {len(table):,}")
    print(f"polysemy score, AUC at equal frequency: {matched_auc(scores, counts, homonyms, plain):.3f}")
    print(f"polysemy score, rank correlation with frequency: {spearmanr(scores, counts)[0]:.3f}")


if __name__ == "__main__":
    main()
