"""Sets of labelled texts: news posts, and pairs of sentences."""

from pathlib import Path
from typing import NamedTuple

import orjson

from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.sets.files import DataSet, read_records

NEWSGROUPS = DataSet(
    "20 Newsgroups", "Lang 1995; split by Rennie", "http://qwone.com/~jason/20Newsgroups/20news-bydate.tar.gz"
)
PARAPHRASES = DataSet(
    "The Microsoft Research Paraphrase Corpus",
    "Dolan and Brockett 2005",
    "https://www.microsoft.com/en-us/download/details.aspx?id=52398",
)


class Labelled(NamedTuple):
    """One text or several, and their label."""

    texts: tuple[str, ...]
    label: str


def load_newsgroups(data: Path, split: str) -> list[Labelled]:
    """The `train` or `test` split: a folder of Latin-1 files for each group, or JSON Lines with `label` and `text`."""

    def parse(fields: list[str]) -> Labelled:
        post = orjson.loads(fields[0])
        return Labelled((str(post["text"]),), str(post["label"]))

    path = NEWSGROUPS.find(data, f"20news-bydate-{split}", f"{split}.jsonl")
    if not path.is_dir():
        return read_records(path, parse, "a JSON object with a label and a text", separator="\n")
    if not (posts := sorted(path.glob("[!.]*/[!.]*"))):
        raise NeurosemError(f"{path} holds no folders of posts. Unpack the archive again.")
    return [Labelled((post.read_text("latin-1"),), post.parent.name) for post in posts]


def load_paraphrases(data: Path, split: str) -> list[Labelled]:
    """The `train` or `test` split. The label is "1" for a paraphrase and "0" for none."""
    path = PARAPHRASES.find(data, f"msr_paraphrase_{split}.txt")
    layout = "0 or 1, two ids and two sentences, parted by tabs"
    return read_records(path, lambda f: Labelled((f[3], f[4]), str(int(f[0]))), layout, header="quality")
