"""The data sets of the neural tasks."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from neurosem_core.evaluation.sets.files import DataSet, MissingData, rating, read_records
from neurosem_core.evaluation.sets.texts import Labelled
from neurosem_core.evaluation.sets.words import Pair, load_men

CONCRETE_MEN = DataSet(
    "MEN's concrete nouns", "Athanasiou, Iosif and Potamianos 2018", "https://github.com/athn-nik/neural_asm"
)
ESSLLI = DataSet(
    "The ESSLLI 2008 nouns",
    "Baroni, Evert and Lenci",
    "http://wordspace.collocations.de/doku.php/data:esslli2008:concrete_nouns_categorization",
)
SENSICON = DataSet("Sensicon", "Tekiroğlu, Özbal and Strapparava 2014", "https://github.com/bodowinter/senses_POS")
BATTIG = DataSet("Battig's category norms", "Battig and Montague 1969", "https://github.com/vecto-ai/word-benchmarks")
SNLI = DataSet("SNLI", "Bowman, Angeli, Potts and Manning 2015", "https://nlp.stanford.edu/projects/snli/snli_1.0.zip")
PEREIRA = DataSet("Pereira's scans of concepts", "Pereira et al. 2018", "https://osf.io/crwz7/")
SENTENCE_SCANS = DataSet("A set of scans of sentences", PEREIRA.credit, PEREIRA.source)

MODALITIES = ("sight", "hearing", "taste", "smell", "touch")
RELATIONS = ("entailment", "neutral", "contradiction")
_CONCEPT_FILES = [
    f"{release}_180concepts_{shown}.mat"
    for release in ("data", "examples")
    for shown in ("pictures", "sentences", "wordclouds")
]
_SENTENCE_FILES = [f"{release}_{count}sentences.mat" for release in ("data", "examples") for count in (384, 243)]


class Sensory(NamedTuple):
    """A word with its strength in each of `MODALITIES`."""

    word: str
    is_noun: bool
    strengths: tuple[float, ...]


def load_concrete_nouns(data: Path) -> set[str]:
    return set(read_records(CONCRETE_MEN.find(data, "nouns.txt"), lambda fields: fields[0], "a noun"))


def load_concrete_men(data: Path, split: str) -> list[Pair]:
    """The `dev` or `test` pairs of MEN whose words are both on the authors' list of concrete nouns."""
    nouns = load_concrete_nouns(data)
    return [pair for pair in load_men(data, split) if pair.word1 in nouns and pair.word2 in nouns]


def load_esslli(data: Path) -> dict[str, tuple[str, str, str]]:
    """Each noun's class among six, three and two."""
    path, layout = ESSLLI.find(data, "concrete_nouns.tsv"), "a noun and its three classes, parted by tabs"
    return dict(read_records(path, lambda f: (f[0], (f[1], f[2], f[3])), layout, header="word"))


def load_sensicon(data: Path) -> list[Sensory]:
    def parse(fields: list[str]) -> Sensory:
        chunk, sight, hearing, taste, smell, touch = next(csv.reader(fields))[:6]
        word, _, part = chunk.rpartition("__")
        return Sensory(word, part == "n", tuple(map(rating, (sight, hearing, taste, smell, touch))))

    layout = "word__part and five strengths, parted by commas"
    return read_records(SENSICON.find(data, "sensicon.csv"), parse, layout, separator="\n", header="WordChunk")


def load_battig(data: Path) -> list[tuple[str, str]]:
    """Category and word, each category's most typical word first."""
    layout = "a number, a category and a word, parted by commas"
    return read_records(BATTIG.find(data, "battig.csv"), lambda f: (f[1], f[2]), layout, ",", header=",category")


def load_snli(data: Path, split: str) -> list[Labelled]:
    """The `train`, `dev` or `test` pairs that have a gold label: the makers' `.txt`, or label, premise, hypothesis."""
    folder = SNLI.find(data, "train_sample.tsv", "snli_1.0_train.txt").parent
    path = SNLI.find(folder, f"snli_1.0_{split}.txt", f"{split}.tsv", f"{split}_sample.tsv")
    first, header = (5, "gold_label") if path.name.startswith("snli_") else (1, "label")
    layout = "a label, a premise and a hypothesis, parted by tabs"
    pairs = read_records(path, lambda f: Labelled((f[first], f[first + 1]), f[0]), layout, header=header)
    return [pair for pair in pairs if pair.label in RELATIONS]


def find_concept_scans(data: Path) -> list[Path]:
    """A file for each person, or for each person and way of showing the concepts."""
    found = PEREIRA.find(data, "measured_M01.npz", *_CONCEPT_FILES)
    if found.suffix == ".npz":
        return sorted(found.parent.glob("measured_M*.npz"))
    return [path for folder in _people(found, data) for name in _CONCEPT_FILES if (path := folder / name).is_file()]


def find_sentence_scans(data: Path) -> Iterator[tuple[list[Path], Path]]:
    """For each file of sentence scans, the same person's scans of words, which lie beside it."""
    for folder in _people(SENTENCE_SCANS.find(data, "sentences.npz", *_SENTENCE_FILES), data):
        words = [path for name in ("words.npz", *_CONCEPT_FILES) if (path := folder / name).is_file()]
        for path in (folder / name for name in ("sentences.npz", *_SENTENCE_FILES)):
            if path.is_file() and not words:
                raise MissingData(
                    f"{path} has no scans of single words beside it. Add words.npz or {_CONCEPT_FILES[0]}."
                )
            if path.is_file():
                yield words, path


def _people(found: Path, data: Path) -> list[Path]:
    """The folder of `found` and its siblings, as far as they lie under `data`."""
    return [found.parent] if data in (found, found.parent) else sorted(found.parent.parent.glob("*/"))
