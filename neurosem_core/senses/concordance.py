"""The sentences that an atlas keeps, and where each word is used in them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.senses.inventory import pack_texts, text_at
from neurosem_core.storage import Folder

_ARRAYS = ("text", "starts", "documents", "title_text", "title_starts", "topics", "index_starts", "index")


@dataclass(frozen=True, eq=False)
class Sentences:
    """Sentence `s` is the UTF-8 bytes `text[starts[s]:starts[s + 1]]`; bit `k` of `topics[s]` puts it in topic `k`.

    `index[index_starts[w]:index_starts[w + 1]]` are the sentences of word `w`, or a random few thousand of them.
    """

    text: np.ndarray
    starts: np.ndarray
    documents: np.ndarray
    title_text: np.ndarray
    title_starts: np.ndarray
    topics: np.ndarray
    index_starts: np.ndarray
    index: np.ndarray

    def __getitem__(self, sentence: int) -> str:
        return text_at(self.text, self.starts, sentence)

    def using(self, word_id: int) -> np.ndarray:
        return np.unique(self.index[self.index_starts[word_id] : self.index_starts[word_id + 1]])

    def titles(self, sentences: np.ndarray) -> list[str]:
        documents = self.documents.searchsorted(sentences, side="right") - 1
        return [text_at(self.title_text, self.title_starts, document) for document in documents.tolist()]

    @classmethod
    def load(cls, folder: Folder) -> "Sentences | None":
        if "sentence_text.npy" not in folder:
            return None
        return cls(*(folder.array(f"sentence_{name}.npy") for name in _ARRAYS))


def save_sentences(
    corpus: Corpus, index_starts: np.ndarray, index: np.ndarray, topics: np.ndarray, folder: Path
) -> None:
    arrays = (
        corpus.text,
        corpus.text_offsets,
        corpus.documents,
        *pack_texts(corpus.titles),
        topics,
        index_starts,
        index,
    )
    for name, array in zip(_ARRAYS, arrays, strict=True):
        np.save(folder / f"sentence_{name}.npy", array)
