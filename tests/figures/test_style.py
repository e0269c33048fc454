import tomllib
from itertools import combinations

import numpy as np
import pytest

from neurosem_core.figures import style
from neurosem_core.figures.labels import place_labels, text_size
from neurosem_core.paths import APP_DIR


def contrast(*colours):
    """WCAG 2's ratio."""
    values = np.array([style.channels(colour) for colour in colours]) / 255
    light = np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]
    return (light.max() + 0.05) / (light.min() + 0.05)


@pytest.mark.parametrize("colour", [style.INK, style.MUTED, *style.COLOURS])
def test_text_colours_are_legible_in_both_themes(colour):
    assert contrast(colour, style.PAPER) >= 4.5
    assert contrast(style.DARK[colour], style.DARK[style.PAPER]) >= 4.5


def test_the_page_and_the_figures_share_their_colours():
    theme = tomllib.loads((APP_DIR / ".streamlit" / "config.toml").read_text())["theme"]
    pairs = {"background": style.PAPER, "secondaryBackground": style.PANEL, "text": style.INK, "border": style.GRID}
    for name, colour in pairs.items():
        assert (theme["light"][f"{name}Color"], theme["dark"][f"{name}Color"]) == (colour, style.DARK[colour])


def test_no_two_series_look_alike():
    assert len({(style.colour(i), style.symbol(i)) for i in range(64)}) == 64


def test_placed_labels_stay_inside_and_apart():
    pixels = np.random.default_rng(0).uniform(0, 300, (80, 2))
    texts = ["word" * (1 + i % 3) for i in range(80)]
    positions = place_labels(pixels, texts, (300, 300))
    steps = {"left": -1, "center": 0, "right": 1, "bottom": -1, "middle": 0, "top": 1}
    boxes = []
    for point, text, position in zip(pixels, texts, positions, strict=True):
        if position:
            half = text_size(text, 12) / 2
            centre = point + np.array([steps[part] for part in position.split()[::-1]]) * (half + 5.5)
            boxes.append((centre - half, centre + half))
    assert 20 < len(boxes) < 80
    assert all(low.min() >= 0 and high.max() <= 300 for low, high in boxes)
    assert not any((a[0] < b[1]).all() and (b[0] < a[1]).all() for a, b in combinations(boxes, 2))
