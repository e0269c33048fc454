"""Sets of words in context. Every context comes with its target between `<b>` and `</b>`."""

from pathlib import Path
from typing import NamedTuple

from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.evaluation.sets.files import DataSet, rating, read_labelled, read_records

SCWS = DataSet("SCWS", "Huang, Socher, Manning and Ng 2012", "http://www-nlp.stanford.edu/~ehhuang/SCWS.zip")
WIC = DataSet("WiC", "Pilehvar and Camacho-Collados 2019", "https://pilehvar.github.io/wic/")
COARSEWSD = DataSet(
    "CoarseWSD-20",
    "Loureiro, Rezaee, Pilehvar and Camacho-Collados 2021",
    "https://github.com/danlou/bert-disambiguation",
)


class RatedUses(NamedTuple):
    """A pair of SCWS, with its number there and its mean rating from 0 to 10."""

    number: int
    word1: str
    word2: str
    context1: str
    context2: str
    rating: float


class TwoUses(NamedTuple):
    """An item of WiC: a lemma in two sentences, where it may be inflected."""

    word: str
    context1: str
    context2: str
    same: bool


class TaggedUses(NamedTuple):
    """One split of one word of CoarseWSD-20: sentences, and the number of the gold sense in each."""

    contexts: list[str]
    senses: list[str]


def load_scws(data: Path) -> list[RatedUses]:
    def parse(fields: list[str]) -> RatedUses:
        return RatedUses(int(fields[0]), fields[1], fields[3], fields[5], fields[6], rating(fields[7]))

    layout = "a number, two words with their parts of speech, two contexts and a rating, parted by tabs"
    return read_records(SCWS.find(data, "ratings.txt"), parse, layout)


def load_wic(data: Path, split: str) -> list[TwoUses]:
    """The `train` or `dev` split."""

    def parse(fields: list[str]) -> tuple[str, str, str]:
        first, second = fields[2].split("-")
        return fields[0], _marked(fields[3], first), _marked(fields[4], second)

    # Other sets have a train.data.txt too, but only WiC has a dev.data.txt.
    home = WIC.find(data, "dev.data.txt").parent
    home = home.parent if home.name.lower() == "dev" else home
    labels = WIC.find(home, f"{split}.gold.txt")
    layout = "a word, its part of speech, two positions and two sentences, parted by tabs"
    items = read_labelled(WIC.find(home, f"{split}.data.txt"), labels, parse, layout)
    if odd := {label for _, label in items} - {"T", "F"}:
        raise NeurosemError(f"{labels} has the label {quoted(min(odd))}, where WiC has T or F. Use the original file.")
    return [TwoUses(*item, label == "T") for item, label in items]


def load_coarsewsd(data: Path, split: str) -> dict[str, TaggedUses]:
    """The `train` or `test` split of each word that has a folder. `data` may also be one word's folder."""
    first = COARSEWSD.find(data, "classes_map.txt")
    maps = [first] if first.parent == data else sorted(first.parents[1].glob("*/classes_map.txt"))
    words = {}
    for folder in (path.parent for path in maps):
        files = COARSEWSD.find(folder, f"{split}.data.txt"), COARSEWSD.find(folder, f"{split}.gold.txt")
        items = read_labelled(*files, lambda f: _marked(f[1], f[0]), "a position, a tab and a sentence")
        words[folder.resolve().name] = TaggedUses([context for context, _ in items], [sense for _, sense in items])
    return words


def _marked(sentence: str, position: str) -> str:
    tokens = sentence.split()
    tokens[int(position)] = f"<b> {tokens[int(position)]} </b>"
    return " ".join(tokens)
