"""Sets of words out of context: rated pairs, and analogies."""

import re
from pathlib import Path
from typing import NamedTuple

from neurosem_core.evaluation.sets.files import DataSet, rating, read_records

MEN = DataSet("MEN", "Bruni, Tran and Baroni 2014", "http://clic.cimec.unitn.it/~elia.bruni/MEN")
SIMLEX = DataSet("SimLex-999", "Hill, Reichart and Korhonen 2015", "https://www.cl.cam.ac.uk/~fh295/simlex.html")
WORDSIM = DataSet(
    "WordSim-353", "Finkelstein et al. 2002", "http://gabrilovich.com/resources/data/wordsim353/wordsim353.html"
)
ANALOGIES = DataSet(
    "The analogy set", "Mikolov, Chen, Corrado and Dean 2013", "http://download.tensorflow.org/data/questions-words.txt"
)

_PART_OF_SPEECH = re.compile(r"-[nvj]$")


class Pair(NamedTuple):
    word1: str
    word2: str
    rating: float


class Analogy(NamedTuple):
    """`words[0]` is to `words[1]` as `words[2]` is to `words[3]`."""

    section: str
    words: tuple[str, ...]


def read_men_pairs(path: Path) -> list[Pair]:
    """Any file in one of MEN's two forms. Lemmas lose their part of speech."""

    def parse(fields: list[str]) -> Pair:
        word1, word2, score = fields
        return Pair(_PART_OF_SPEECH.sub("", word1), _PART_OF_SPEECH.sub("", word2), rating(score))

    return read_records(path, parse, "two words and a rating", separator=None)


def load_men(data: Path, split: str = "full") -> list[Pair]:
    """All pairs as they were shown to the raters, or the lemmas of the `dev` or `test` split."""
    full = ("MEN_dataset_natural_form_full", "MEN_dataset_lemma_form_full")
    return read_men_pairs(MEN.find(data, *(full if split == "full" else [f"MEN_dataset_lemma_form.{split}"])))


def load_simlex(data: Path) -> list[Pair]:
    layout = "two words, a part of speech and a rating, parted by tabs"
    path = SIMLEX.find(data, "SimLex-999.txt")
    return read_records(path, lambda f: Pair(f[0], f[1], rating(f[3])), layout, header="word1")


def load_wordsim(data: Path) -> list[Pair]:
    path = WORDSIM.find(data, "combined.tab", "combined.csv")
    separator = "," if ".csv" in path.name.lower() else "\t"
    return read_records(path, lambda f: Pair(f[0], f[1], rating(f[2])), "two words and a rating", separator, "word 1")


def load_analogies(data: Path) -> list[Analogy]:
    def parse(fields: list[str]) -> list[str]:
        if len(fields) != (2 if fields[0] == ":" else 4):
            raise ValueError(fields)
        return fields

    section, analogies = "", []
    for fields in read_records(ANALOGIES.find(data, "questions-words.txt"), parse, "four words, or ': section'", None):
        if fields[0] == ":":
            section = fields[1]
        else:
            analogies.append(Analogy(section, tuple(fields)))
    return analogies
