"""Write the sample of the current formats that `tests/stored` opens in every later release.

Usage: python scripts/store_sample.py tests/stored/format-N.tar.xz
"""

import json
import sys
import tarfile
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from neurosem_core import Atlas, BrainModel
from neurosem_core.brain.encoding.features import choose_features
from neurosem_core.brain.encoding.fit import fit_brain
from neurosem_core.brain.encoding.study import make_study
from neurosem_core.build import BuildSettings, build_atlas

WORD = "bank"
SUBJECTS = np.array(["".join(parts) for parts in product("bdfgklmnpr", "aeiou", "stvz", "aeiou")]).reshape(8, -1)


def write_text(path: Path, rng: np.random.Generator) -> None:
    """Each document keeps to one subject's words, and two subjects also use `WORD`."""
    documents = []
    for number in range(112):
        words = [*SUBJECTS[number % 8], *[WORD] * 4 * (number % 8 < 2)]
        documents.append(" ".join(" ".join(rng.choice(words, 20)).capitalize() + "." for _ in range(50)))
    path.write_text(
        "".join(json.dumps({"title": f"Text {n}", "text": text}) + "\n" for n, text in enumerate(documents))
    )


def answers(atlas: Atlas, model: BrainModel) -> dict[str, object]:
    sentence = " ".join([*SUBJECTS[1, :4], WORD])
    topics, image = atlas.topics_of(WORD), model.predict(WORD).get_fdata()
    return {
        "word": WORD,
        "sentence": sentence,
        "topics": topics[["topic", "label", "count"]].to_numpy().tolist(),
        "neighbours": atlas.neighbours(WORD)["word"].tolist(),
        "aligned": atlas.vector(WORD, topics["topic"][0]).tolist(),
        "anchors": atlas.anchors()["word"][:10].tolist(),
        "posterior": atlas.topic_posterior(sentence).tolist(),
        "shares": [sense.share for sense in atlas.senses(WORD)],
        "sense": int(atlas.disambiguate(WORD, sentence).argmax()),
        "uses": len(atlas.concordance(WORD)),
        "extremes": [image.min(), image.max()],
    }


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        folder, rng = Path(name), np.random.default_rng(0)
        write_text(folder / "text.jsonl", rng)
        atlas = build_atlas(folder / "text.jsonl", folder / "atlas", BuildSettings(n_topics=3, n_dims=8))
        words, places = SUBJECTS[:, 0].tolist(), np.array(list(product(range(-40, -28, 3), repeat=3)), float)
        study = make_study("scans", rng.normal(size=(len(words), len(places))), words, places)
        fit_brain([study], [choose_features("vectors", atlas, words)], folder / "model")
        (folder / "answers.json").write_text(json.dumps(answers(atlas, BrainModel.open(folder / "model", atlas))))
        with tarfile.open(sys.argv[1], "x:xz") as archive:
            for part in ("atlas", "model", "answers.json"):
                archive.add(folder / part, part)
