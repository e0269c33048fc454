"""Maps put together from others: a phrase's from its words', and a word's from its features' signatures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd

from neurosem_core.brain.maps import BrainMap, Status, Trust
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError, check_length, quoted

if TYPE_CHECKING:
    from neurosem_core.brain.model import BrainModel

Composition = Literal["additive", "multiplicative"]

_LONGEST_PHRASE = 300
_WORD_VECTOR, _BASELINE = "(its word vector)", "(the baseline)"


def map_of_text(model: BrainModel, text: str, how: Composition = "additive") -> BrainMap:
    """The map of one word, or of a phrase without its stop words.

    Additive composition is the mean of the words' maps. Multiplicative is the geometric mean of their positive parts:
    a plain product would turn a place where two words are both low into a peak.
    """
    if not is_phrase(model, text):
        return model.map(text)
    check_length("phrase", text, _LONGEST_PHRASE)
    vocabulary, words = model.atlas.vocabulary, tokenise(text)
    words = [w for w in words if (found := vocabulary.find(w)) is None or vocabulary.content[found]] or words
    maps = [model.map(word) for word in words]
    values = np.array([found.values for found in maps])
    if how == "additive":
        combined, rule = values.mean(axis=0), "the mean of the maps"
    elif how == "multiplicative":
        combined, rule = (values.clip(0) ** (1 / len(words))).prod(axis=0), "the overlap of the maps"
    else:
        raise NeurosemError(f"There is no composition {quoted(how)}. Choose additive or multiplicative.")
    note = f"This is {rule} of {', '.join(words)}. Word order is ignored, and no scan of the phrase has checked it."
    note += model.carry_note(words)
    doubt = Trust("low", "Little supports any of its words.") if all(found.doubtful for found in maps) else None
    return BrainMap(" ".join(text.split()), combined, model.located(), model.units, Status.EXTRAPOLATED, note, doubt)


def is_phrase(model: BrainModel, text: str) -> bool:
    return text not in model.atlas and model.features.table.row(text) < 0 and len(tokenise(text[:_LONGEST_PHRASE])) > 1


def decompose(model: BrainModel, word: str) -> tuple[pd.DataFrame, dict[str, BrainMap]]:
    """A prediction as a sum of parts, each a named feature's signature times the word's value on that feature.

    Values count from the mean word's, so a part shows what sets this word apart. The table has feature, value (in
    standard deviations over the model's words) and size (root mean square of the part), largest part first. The maps
    add up to the prediction, with one part for the word vector if the model reads it, and one for the baseline.
    """
    table, n_dims = model.features.table, model.features.n_dims
    if not table.names:
        raise NeurosemError(
            f'The brain model "{model.name}" has no named features. Choose one that has, such as nouns.'
        )
    features = model.features.of_words([model.features.spelling(word)])[0]
    trained = [w for w in model.stimuli.words if model.features.table.row(w) >= 0 and (not n_dims or w in model.atlas)]
    usual = model.features.of_words(trained or [w for w in table.words if w in model.atlas])
    mean, spread = usual.mean(axis=0), usual.std(axis=0)[n_dims:-1]
    rows = np.diag(features - mean)
    names = [*table.names, _BASELINE, *[_WORD_VECTOR] * bool(n_dims)]
    parts = model.weights.forward(np.vstack([rows[n_dims:-1], mean, rows[:n_dims].sum(axis=0)])[: len(names)])
    values = np.full(len(names), np.nan)
    values[: len(spread)] = (features - mean)[n_dims:-1] / np.maximum(spread, 1e-12)
    sizes = pd.DataFrame({"feature": names, "value": values, "size": np.sqrt(np.square(parts).mean(axis=1))})
    note = f"One part of the prediction for {word}."
    maps = {
        name: BrainMap(name, part, model.located(), model.units, Status.EXTRAPOLATED, note)
        for name, part in zip(names, parts, strict=True)
    }
    return sizes.sort_values("size", ascending=False, ignore_index=True), maps
