"""The colours of brain maps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from neurosem_core.brain.volume import Volume
from neurosem_core.figures.style import MUTED, plain

THRESHOLD_SHARE = 0.35
"""By default a value is coloured if its magnitude passes this share of the largest."""

# From the threshold to the limit. Both ramps grow lighter, so they read in grey and to colour-blind eyes.
_WARM = np.array([(190, 30, 45), (240, 90, 25), (255, 170, 20), (255, 245, 150)])
_COOL = np.array([(45, 70, 190), (30, 125, 235), (60, 190, 245), (190, 245, 255)])
_GREY = np.array((170, 172, 178))


@dataclass(frozen=True)
class Scale:
    """One symmetric colour scale, from -`limit` to `limit`, that leaves magnitudes under `threshold` uncoloured.

    A `faint` scale is washed out, for a map that little supports.
    """

    limit: float
    threshold: float
    faint: bool = False

    @classmethod
    def of(cls, volumes: Sequence[Volume], threshold: float | None = None, faint: bool = False) -> "Scale":
        limit = max(volume.limit for volume in volumes) or 1.0
        return cls(limit, min(THRESHOLD_SHARE * limit if threshold is None else threshold, 0.999 * limit), faint)

    def paint(self, values: np.ndarray, under: np.ndarray) -> np.ndarray:
        """RGB (n, 3) of `values` (n,) over the colours `under`, fading in just above the threshold."""
        height = (np.abs(np.nan_to_num(values)) - self.threshold) / (self.limit - self.threshold)
        on = height > 0
        stops = np.linspace(0, 1, len(_WARM))
        cool, warm = (np.column_stack([np.interp(height[on], stops, c) for c in ramp.T]) for ramp in self._ramps())
        opacity = np.minimum(0.3 + 12 * height[on, None], 1)
        colours = under.astype(np.float32)
        colours[on] += opacity * (np.where(values[on, None] > 0, warm, cool) - colours[on])
        return colours.astype(np.uint8)

    def stops(self) -> list[tuple[float, str]]:
        """As a Plotly colour scale."""
        shares = np.linspace(self.threshold / self.limit, 1, len(_WARM)).tolist()
        cool, warm = (
            [
                (0.5 + sign * s / 2, "rgb({},{},{})".format(*c))
                for s, c in zip([shares[0], *shares], [_GREY, *ramp], strict=True)
            ]
            for sign, ramp in zip((-1, 1), self._ramps(), strict=True)
        )
        return [*cool[::-1], *warm]

    def _ramps(self) -> np.ndarray:
        ramps = np.stack([_COOL, _WARM])
        return np.rint(0.45 * ramps + 0.55 * _GREY).astype(int) if self.faint else ramps


def legend_trace(scale: Scale, units: str, height: int) -> dict[str, Any]:
    """A trace that draws nothing but the colour bar."""
    title = {"text": plain(units), "side": "right", "font": {"size": 12, "color": MUTED}}
    bar = {"title": title, "thickness": 9, "outlinewidth": 0, "tickfont": {"size": 11, "color": MUTED}, "xpad": 4}
    bar |= {"lenmode": "pixels", "len": min(height, 300)}
    colours = {"color": [0], "colorscale": scale.stops(), "cmin": -scale.limit, "cmax": scale.limit}
    return {"x": [None], "y": [None], "mode": "markers", "marker": colours | {"colorbar": bar, "showscale": True}}
