"""From documents to an encoded corpus, in two passes that hold only the vocabulary in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.encoded import Chunk, Corpus, write_tokens
from neurosem_core.corpus.shards import Shard, batch_documents, tokenise_shard
from neurosem_core.corpus.spread import find_stop_words
from neurosem_core.corpus.vocabulary import LONGEST_WORD, Vocabulary
from neurosem_core.errors import NeurosemError
from neurosem_core.storage import checksum, digest, write_json
from neurosem_core.workers import Workers

MOST_FORMS = 20_000_000
MOST_WORDS = 500_000


@dataclass
class _Tally:
    """What the first pass learns. A form is any distinct word, however rare."""

    forms: dict[str, int] = field(default_factory=lambda: defaultdict(count().__next__))
    counts: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    document_sentences: list[np.ndarray] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)

    def add(self, shard: Shard) -> np.ndarray:
        """Count the shard in, and return its tokens as ids of forms."""
        ids = np.fromiter(map(self.forms.__getitem__, shard.words), np.int32, len(shard.words))
        if len(self.forms) > MOST_FORMS:
            raise NeurosemError(f"The text has over {MOST_FORMS:,} distinct words. Remove codes, links and the like.")
        self.counts = np.pad(self.counts, (0, len(self.forms) - len(self.counts)))
        self.counts[ids] += shard.counts
        self.document_sentences.append(shard.document_sentences)
        self.titles += shard.titles
        self.labels += shard.labels
        return ids[shard.tokens]


def default_min_count(n_tokens: int) -> int:
    """How often a word must occur: 5 times in a small corpus, up to 20 times from 80 million tokens on."""
    return int(np.clip(n_tokens // 4_000_000, 5, 20))


def encode_corpus(
    documents: Iterable[Document],
    folder: Path,
    min_count: int | None = None,
    keep: Collection[str] = (),
    workers: Workers | None = None,
) -> Corpus:
    """Tokenise the documents into `folder`. Words in `keep`, normalised, stay however rare they are."""
    folder.mkdir(parents=True, exist_ok=True)
    tally = _Tally()
    parts: list[Path] = []
    n_bytes = 0
    with (folder / "text.bin").open("wb") as text, (folder / "text_offsets.bin").open("wb") as offsets:
        offsets.write(np.int64(0).tobytes())
        for shard in (workers or Workers()).map(tokenise_shard, batch_documents(documents)):
            parts.append(folder / f"shard-{len(parts)}.npz")
            np.savez(parts[-1], forms=tally.add(shard), capitalised=shard.capitalised, lengths=shard.sentence_tokens)
            text.write(shard.text)
            offsets.write((n_bytes + np.cumsum(shard.sentence_bytes, dtype=np.int64)).tobytes())
            n_bytes += len(shard.text)

    n_tokens = int(tally.counts.sum())
    if not n_tokens:
        raise NeurosemError("The corpus holds no words. Give files of text: an atlas needs about a million words.")
    min_count = min_count or default_min_count(n_tokens)
    words, forms = _choose_words(tally, min_count, keep)
    if not words:
        raise NeurosemError(
            f"The corpus is too small: none of its {n_tokens:,} words occurs {min_count} times. "
            "Add text: an atlas needs about a million words."
        )
    ids = np.full(len(tally.forms), -1, np.int32)
    ids[forms] = np.arange(len(forms))
    write_tokens(map(_take_part, parts), ids, folder)

    corpus = Corpus(folder)
    np.save(folder / "documents.npy", np.concatenate([[0], np.cumsum(np.concatenate(tally.document_sentences))]))
    write_json(folder / "titles.json", tally.titles)
    write_json(folder / "labels.json", tally.labels)
    Vocabulary(words, tally.counts[forms], find_stop_words(corpus.tokens, len(words))).save(folder)
    named = ("words.json", "tokens.bin", "sentences.bin", "documents.npy", "labels.json")
    write_json(folder / "fingerprint.json", digest([checksum(folder / name) for name in named]))
    return corpus


def _choose_words(tally: _Tally, min_count: int, keep: Collection[str]) -> tuple[list[str], np.ndarray]:
    """The vocabulary, by falling count and then by spelling, and each word's form id."""
    spelling, counts = list(tally.forms), tally.counts.tolist()

    def rank(form: int) -> tuple[int, str]:
        return -counts[form], spelling[form]

    common = [
        form for form in np.flatnonzero(tally.counts >= min_count).tolist() if len(spelling[form]) <= LONGEST_WORD
    ]
    kept = [tally.forms[word] for word in keep if word in tally.forms]
    forms = sorted({*sorted(common, key=rank)[:MOST_WORDS], *kept}, key=rank)
    return [spelling[form] for form in forms], np.array(forms, np.int64)


def _take_part(path: Path) -> Chunk:
    """Read a shard's file, and delete it."""
    with np.load(path) as part:
        chunk = Chunk(part["forms"], part["capitalised"], np.cumsum(part["lengths"]))
    path.unlink()
    return chunk
