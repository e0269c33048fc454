"""The ranking of anchor candidates, and what it measures besides frequency."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from neurosem_core.alignment.recipe import SCORES
from neurosem_core.atlas import Atlas
from neurosem_core.errors import check_choice
from neurosem_core.studies.anchor_recipes import candidates_of

ANCHOR, HELD_OUT, UNUSED = "anchor", "held out", "unused"

_BAND = 1.5
_N_BINS = 24
_FEWEST_IN_BIN = 20


def topic_cosines(atlas: Atlas, topic: int) -> np.ndarray:
    """For each of the topic's candidates, the cosine of its aligned vector to its global one."""
    source, target = candidates_of(atlas).pairs(topic, slice(None))
    return np.einsum("ij,ij->i", atlas.alignment.apply(topic, source), target)


def rank_anchors(atlas: Atlas, score: str = "scaled", topic: int | str | None = None) -> pd.DataFrame:
    """rank, word, score, count, topics, senses, polysemy, error, role: every candidate, best (lowest) score first.

    `error` is one minus the cosine of an aligned topic vector to the global one, averaged over the word's topics.
    `role` is "anchor", "held out" or "unused". With a `topic`, only its words are listed, and `count`, `error` and
    `role` are theirs in it. `senses` and `polysemy` are missing for words whose senses were not induced. Imported
    vectors have no counts, and get a `file_rank` in their place: such files list the commonest words first.
    """
    check_choice("anchor score", score, SCORES)
    candidates, alignment = candidates_of(atlas), atlas.alignment
    topics = range(len(atlas.labels)) if topic is None else [atlas.topic_id(topic)]
    errors, n_seen, used = np.zeros(len(atlas)), np.zeros(len(atlas)), np.zeros(len(atlas), bool)
    counts = atlas.vocabulary.counts.copy()
    for own in topics:
        space = candidates.topic_spaces[own]
        errors[space.ids] += 1 - topic_cosines(atlas, own)
        n_seen[space.ids] += 1
    if topic is None:
        used[alignment.candidates] = alignment.used
    else:
        (rows,) = candidates.ranked_rows(candidates.ranking(alignment.recipe), topics)
        used[space.ids[rows[: alignment.recipe.n_anchors]]] = True
        counts[space.ids] = space.counts

    ids, scores = np.flatnonzero(n_seen), candidates.scores(score)
    ids = ids[np.argsort(scores[ids], kind="stable")]
    words = atlas.vocabulary.spell(ids)
    meanings = sense_counts(atlas).reindex(words)
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(ids) + 1),
            "word": words,
            "score": scores[ids],
            **({"count": counts[ids]} if counts.any() else {"file_rank": ids + 1}),
            "topics": candidates.n_topics[ids],
            "senses": meanings["senses"].astype("Int64").array,
            "polysemy": meanings["score"].to_numpy(np.float32),
            "error": (errors[ids] / n_seen[ids]).astype(np.float32),
            "role": np.select([candidates.held_out[ids], used[ids]], [HELD_OUT, ANCHOR], UNUSED),
        }
    )


def widespread(atlas: Atlas, ranking: pd.DataFrame) -> pd.DataFrame:
    """The rows of content words in a fifth of the topics, and at least two: few say little about steadiness."""
    enough = ranking["topics"] >= max(2, len(atlas.labels) // 5)
    return ranking[enough & atlas.vocabulary.content[_ids(atlas, ranking)]]


def common_ends(atlas: Atlas, ranking: pd.DataFrame, k: int = 5) -> tuple[list[str], list[str]]:
    """The best and the worst `k` of a ranking's content words, among the twentieth of them that is commonest."""
    ids = _ids(atlas, ranking)
    ids = ids[atlas.vocabulary.content[ids]]
    common = atlas.vocabulary.spell(ids[ids.argsort().argsort() < max(len(ids) // 20, 2 * k)])
    return common[:k], common[::-1][:k]


def sense_counts(atlas: Atlas) -> pd.DataFrame:
    """senses, score (of polysemy), indexed by the words whose senses were induced. Empty if the atlas has none."""
    columns = ["word", "senses", "score"]
    return (atlas.polysemy()[columns] if atlas.has_senses else pd.DataFrame(columns=columns)).set_index("word")


@dataclass(frozen=True, eq=False)
class Trend:
    """How the score follows frequency, which is the ranking's `column`.

    `bins` has that column and the score's quartiles low, median and high, for stretches of log frequency. `explained`
    is the part of the variance of the ranks that lies between the stretches. `auc` is `matched_auc` of words with
    several induced senses against words with one, or NaN without senses.
    """

    column: str
    bins: pd.DataFrame
    explained: float
    auc: float


def frequency_trend(ranking: pd.DataFrame) -> Trend:
    """For a table from `rank_anchors`."""
    ranking = ranking.dropna(subset="score")
    column = "count" if "count" in ranking else "file_rank"
    counts, scores = ranking[column].to_numpy(), ranking["score"].to_numpy()
    stretches = ranking.groupby(pd.cut(np.log(counts), _N_BINS), observed=True)
    bins = (
        stretches["score"].quantile(np.array([0.25, 0.5, 0.75])).unstack().set_axis(["low", "median", "high"], axis=1)
    )
    bins = bins.assign(**{column: stretches[column].median()})[stretches.size() >= _FEWEST_IN_BIN]
    explained = stretches["rank"].transform("mean").var() / ranking["rank"].var()
    senses = ranking["senses"].to_numpy(float, na_value=np.nan)
    auc = matched_auc(scores, counts, senses > 1, senses == 1)
    return Trend(column, bins.reset_index(drop=True), float(explained), auc)


def matched_auc(scores: np.ndarray, counts: np.ndarray, ambiguous: np.ndarray, plain: np.ndarray) -> float:
    """The chance that an `ambiguous` word scores worse (higher) than a `plain` one of the same frequency.

    Both are masks. Each ambiguous word is set against the plain ones in its band of `counts`, a factor of 1.5 wide,
    and counts once. NaN if there is no such pair.
    """
    bands = np.floor(np.log(np.maximum(counts, 1)) / np.log(_BAND))
    wins = []
    for band in np.intersect1d(bands[ambiguous], bands[plain]):
        rivals, own = np.sort(scores[plain & (bands == band)]), scores[ambiguous & (bands == band)]
        wins.append((rivals.searchsorted(own, "left") + rivals.searchsorted(own, "right")) / (2 * len(rivals)))
    return float(np.concatenate(wins).mean()) if wins else np.nan


def _ids(atlas: Atlas, ranking: pd.DataFrame) -> np.ndarray:
    return np.array([atlas.vocabulary.index[word] for word in ranking["word"].tolist()])
