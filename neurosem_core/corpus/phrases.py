"""Joining common multi-word terms into single words, such as `new_york`.

Two neighbours are joined when their normalised pointwise mutual information is high:
`npmi(a, b) = ln(p(ab) / (p(a) p(b))) / -ln p(ab)`, which is 0 for independent words and 1 for inseparable ones.
A second round joins the results, for terms of three and four words.
"""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from neurosem_core.corpus.encode import default_min_count
from neurosem_core.corpus.encoded import Chunk, Corpus, write_tokens
from neurosem_core.corpus.vocabulary import LONGEST_WORD, Vocabulary
from neurosem_core.progress import Progress, silent
from neurosem_core.storage import checksum, digest, write_json

_STAGE = "Joining terms"
_ROUNDS = 2
_LEAST_NPMI = 0.5
_LEAST_NPMI_WITH_STOP_WORD = 0.7  # Lets "new york" through, and not "such as".
_CHUNK_TOKENS = 4_000_000
_MOST_PAIRS = 30_000_000
_UNCHANGED = ("documents.npy", "titles.json", "labels.json", "text.bin", "text_offsets.bin")


@dataclass(frozen=True, eq=False)
class _Round:
    """The rising keys of the pairs to join, with their scores and the ids that they become."""

    keys: np.ndarray
    scores: np.ndarray
    ids: np.ndarray

    def apply(self, chunk: Chunk) -> Chunk:
        """Where two pairs overlap, the stronger is joined, and of two equals the first."""
        pairs = _pairs(chunk)
        found = np.minimum(self.keys.searchsorted(pairs), len(self.keys) - 1)
        score = np.pad(np.where(self.keys[found] == pairs, self.scores[found], 0), 1)
        joined = np.flatnonzero((score[1:-1] > score[:-2]) & (score[1:-1] >= score[2:]))
        tokens, kept = chunk.tokens.copy(), np.ones(len(pairs), bool)
        tokens[joined], kept[joined + 1] = self.ids[found[joined]], False
        return chunk._replace(tokens=tokens).where(kept)


def join_phrases(corpus: Corpus, folder: Path, progress: Progress = silent) -> Corpus:
    """Write `corpus` into `folder` with its terms joined. No term crosses the end of a sentence."""
    old = corpus.vocabulary
    min_count = default_min_count(len(corpus.tokens))
    index = dict(old.index)
    rounds: list[_Round] = []

    def chunks(number: int) -> Iterator[Chunk]:
        for chunk, fraction in _chunks(corpus):
            for earlier in rounds:
                chunk = earlier.apply(chunk)
            yield chunk
            progress(_STAGE, (number + fraction) / (_ROUNDS + 2))

    for number in range(_ROUNDS):
        keys, scores = _score_pairs(chunks(number), len(index), 2 * min_count)
        chosen = _choose(keys, scores, index, old.stop)
        rounds += [chosen] if len(chosen.keys) else []

    words = list(index)
    counts = sum((np.bincount(c.tokens, minlength=len(words)) for c in chunks(_ROUNDS)), np.zeros(len(words), int))
    # "angeles" leaves the vocabulary with the uses that it lost. A word that was kept though rare stays.
    least = np.minimum(np.pad(old.counts, (0, len(words) - len(old)), constant_values=min_count), min_count)
    order = np.array(sorted(np.flatnonzero(counts >= least).tolist(), key=lambda i: (-counts[i], words[i])), int)
    folder.mkdir(parents=True, exist_ok=True)
    stop = np.pad(old.stop, (0, len(words) - len(old)))
    Vocabulary([words[i] for i in order], counts[order], stop[order]).save(folder)
    ids = np.full(len(words), -1, np.int32)
    ids[order] = np.arange(len(order))
    write_tokens(chunks(_ROUNDS + 1), ids, folder)
    for name in _UNCHANGED:
        shutil.copyfile(corpus.folder / name, folder / name)
    write_json(folder / "fingerprint.json", digest([corpus.fingerprint, checksum(folder / "tokens.bin")]))
    return Corpus(folder)


def _pairs(chunk: Chunk) -> np.ndarray:
    """(n_tokens,) a key for each token with the next; -1 for the last of a sentence."""
    keys = chunk.tokens.astype(np.int64) << 32
    keys[:-1] |= chunk.tokens[1:]
    keys[chunk.ends[chunk.ends > 0] - 1] = -1
    return keys


def _chunks(corpus: Corpus) -> Iterator[tuple[Chunk, float]]:
    sentences = corpus.sentences
    cuts = sentences.searchsorted(np.arange(0, sentences[-1], _CHUNK_TOKENS))
    for first, last in pairwise(np.unique([*cuts, len(sentences) - 1])):
        start, end = sentences[first], sentences[last]
        ends = sentences[first + 1 : last + 1] - start
        yield Chunk(corpus.tokens[start:end], corpus.capitalised[start:end], ends), end / sentences[-1]


def _score_pairs(chunks: Iterator[Chunk], n_words: int, min_count: int) -> tuple[np.ndarray, np.ndarray]:
    """The keys of the pairs seen `min_count` times, and their NPMI."""
    words = np.zeros(n_words, np.int64)
    keys, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
    for chunk in chunks:
        words += np.bincount(chunk.tokens, minlength=n_words)
        new_keys, new_counts = np.unique(_pairs(chunk), return_counts=True)
        keys, counts = np.concatenate([keys, new_keys]), np.concatenate([counts, new_counts])
        order = keys.argsort(kind="stable")  # Merges the two sorted runs in linear time.
        keys = keys[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=-2))
        keys, counts = keys[firsts], np.add.reduceat(counts[order], firsts)
        if len(keys) > _MOST_PAIRS:  # Forgetting the rarer half bounds memory, and costs a common pair a few uses.
            common = counts > np.median(counts)
            keys, counts = keys[common], counts[common]
    common = (counts >= min_count) & (keys >= 0)
    keys, total = keys[common], words.sum()
    joint = counts[common] / total
    return keys, np.log(joint / (words[keys >> 32] / total) / (words[keys & 0xFFFFFFFF] / total)) / -np.log(joint)


def _choose(keys: np.ndarray, scores: np.ndarray, index: dict[str, int], stop: np.ndarray) -> _Round:
    """The pairs that are terms. Their spellings are added to `index`."""
    words = list(index)
    stop = np.pad(stop, (0, len(words) - len(stop)))
    left, right = keys >> 32, keys & 0xFFFFFFFF
    strong = scores >= np.where(stop[left] | stop[right], _LEAST_NPMI_WITH_STOP_WORD, _LEAST_NPMI)
    terms = {
        row: "_".join(parts)
        for row in np.flatnonzero(strong & (left != right)).tolist()
        if _can_join(parts := (words[left[row]], words[right[row]]))
    }
    ids = [index.setdefault(term, len(index)) for term in terms.values()]
    return _Round(keys[list(terms)], scores[list(terms)], np.array(ids, np.int32))


def _can_join(parts: Sequence[str]) -> bool:
    return sum(map(len, parts)) < LONGEST_WORD and not any(part[0].isdigit() for part in parts)
