"""A Bi-LSTM with attention that classifies pairs of sentences. The only module that imports torch."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

Pairs = Sequence[tuple[np.ndarray, np.ndarray]]
"""The word ids of each premise and hypothesis. 0 is padding, and stands for unknown words too."""

_WIDTH = 48
_BATCH = 64
_BATCHES_A_BUCKET = 20
_RATE = 3e-3
_DROPOUT = 0.1


class PairClassifier(nn.Module):
    """Each sentence becomes an attention-weighted mean of its states, u and v; [u, v, u * v, u - v] is classified."""

    def __init__(self, embeddings: np.ndarray, n_classes: int) -> None:
        super().__init__()
        self.embeddings = torch.tensor(embeddings / embeddings.std(), dtype=torch.float32)
        self.project = nn.Linear(embeddings.shape[1], _WIDTH)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.attend = nn.Sequential(nn.Linear(2 * _WIDTH, _WIDTH), nn.Tanh(), nn.Linear(_WIDTH, 1))
        self.classify = nn.Sequential(
            nn.Dropout(_DROPOUT), nn.Linear(8 * _WIDTH, 2 * _WIDTH), nn.ReLU(), nn.Linear(2 * _WIDTH, n_classes)
        )

    def forward(self, pairs: Pairs) -> torch.Tensor:
        u, v = (self._read([pair[side] for pair in pairs]) for side in (0, 1))
        return self.classify(torch.cat([u, v, u * v, (u - v).abs()], dim=1))

    def _read(self, sentences: Sequence[np.ndarray]) -> torch.Tensor:
        """Batches hold sentences of like length, so the LSTM reads their little padding, and attention ignores it."""
        ids = nn.utils.rnn.pad_sequence([torch.from_numpy(sentence) for sentence in sentences], batch_first=True)
        words, places = ids.unique(return_inverse=True)
        states, _ = self.lstm(nn.functional.embedding(places, self.project(self.embeddings[words])))
        weights = self.attend(states).masked_fill((ids == 0)[..., None], -1e4).softmax(dim=1)
        return (weights * states).sum(dim=1)


def train_classifier(
    embeddings: np.ndarray,
    train: Pairs,
    labels: np.ndarray,
    dev: Pairs,
    dev_labels: np.ndarray,
    epochs: int,
    seed: int = 0,
) -> PairClassifier:
    """Adam with a falling rate, on frozen `embeddings` (n_words, n_dims). Keeps the epoch that does best on `dev`."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    model = PairClassifier(embeddings, int(labels.max()) + 1)
    optimiser = torch.optim.Adam(model.parameters(), _RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.1, epochs)
    kept, most = model, -1.0
    for _ in range(epochs):
        model.train()
        batches = _batches(train, rng.permutation(len(train)))
        for at in rng.permutation(len(batches)):
            optimiser.zero_grad()
            rows = batches[at]
            nn.functional.cross_entropy(model([train[row] for row in rows]), torch.from_numpy(labels[rows])).backward()
            optimiser.step()
        schedule.step()
        if (right := float((probabilities(model, dev).argmax(axis=1) == dev_labels).mean())) > most:
            kept, most = copy.deepcopy(model), right
    return kept


def probabilities(model: PairClassifier, pairs: Pairs) -> np.ndarray:
    """(n_pairs, n_classes)."""
    model.eval()
    batches = _batches(pairs, np.arange(len(pairs)))
    with torch.no_grad():
        found = torch.cat([model([pairs[row] for row in rows]).softmax(dim=1) for rows in batches]).numpy()
    return found[np.concatenate(batches).argsort()]


def _batches(pairs: Pairs, order: np.ndarray) -> list[np.ndarray]:
    lengths = np.array([len(premise) + len(hypothesis) for premise, hypothesis in pairs])
    buckets = np.split(order, range(_BATCH * _BATCHES_A_BUCKET, len(order), _BATCH * _BATCHES_A_BUCKET))
    order = np.concatenate([bucket[lengths[bucket].argsort(kind="stable")] for bucket in buckets])
    return np.split(order, range(_BATCH, len(order), _BATCH))
