import base64
import io

import nibabel
import numpy as np
import pytest
from PIL import Image

from neurosem_core.brain.maps import BrainMap, Status
from neurosem_core.brain.volume import Volume
from neurosem_core.brain.voxels import Voxels
from neurosem_core.figures.brain import slices_figure, strip_figure
from neurosem_core.figures.brain_print import publication_figure
from neurosem_core.figures.brain_surface import surface_figure

HAND_AREA = (-40, -20, 54)
GRIDS = {
    "RAS": ([[4, 0, 0, -92], [0, 4, 0, -128], [0, 0, 4, -74]], (46, 55, 46)),
    "LAS": ([[-4, 0, 0, 88], [0, 4, 0, -128], [0, 0, 4, -74]], (46, 55, 46)),
    "PIR": ([[0, 0, 4, -92], [-4, 0, 0, 88], [0, -4, 0, 106]], (55, 46, 46)),
    "Mitchell": ([[-3.125, 0, 0, 78.125], [0, 3.125, 0, -112.5], [0, 0, 6, -48]], (51, 61, 23)),
}


def blob(grid="RAS", height=1.0):
    rows, shape = GRIDS[grid]
    affine, ijk = np.array([*rows, [0, 0, 0, 1]], float), np.argwhere(np.ones(shape))
    distances = np.linalg.norm(nibabel.affines.apply_affine(affine, ijk) - HAND_AREA, axis=1)
    values = height * np.exp(-(distances**2) / 100)
    return BrainMap("a $blob", values, Voxels.on_grid(ijk, affine, shape), "z", Status.MEASURED, "")


def warm(pixels):
    return pixels[..., 0].astype(int) - pixels[..., 2] > 60


def coloured_mm(image):
    """Where the warm pixels of a layout image lie on its axes."""
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(image["source"].partition(",")[2]))))
    rows, columns = np.nonzero(warm(pixels))
    return image["x"] + columns + 0.5, image["y"] - rows - 0.5


@pytest.mark.parametrize("grid", GRIDS)
def test_a_left_blob_is_drawn_on_the_side_marked_l(grid):
    saved = nibabel.Nifti1Image.from_bytes(blob(grid).image().to_bytes())
    layout = slices_figure({"blob": Volume.of(saved)}).to_dict()["layout"]
    centres = [np.mean(coloured_mm(image), axis=1) for image in layout["images"]]
    np.testing.assert_allclose(centres, [(-20, 54), (-40, 54), (-40, -20)], atol=1.5)
    for axis in ("2", "3"):
        sides = {note["text"]: note["x"] for note in layout["annotations"] if note["xref"] == f"x{axis} domain"}
        assert sides["L"] < 0.5 < sides["R"]
        assert layout[f"xaxis{axis}"]["range"][0] < 0
    assert layout["annotations"][0]["text"].endswith("left")


def test_compared_maps_share_one_symmetric_scale():
    figure = slices_figure(
        {"strong": blob(height=4).volume, "<b>weak": blob().volume}, units="z", threshold=2
    ).to_dict()
    assert [len(coloured_mm(image)[0]) > 0 for image in figure["layout"]["images"]] == [True] * 3 + [False] * 3
    legend = figure["data"][-1]["marker"]
    assert (legend["cmin"], legend["cmax"], legend["colorbar"]["title"]["text"]) == (-4, 4, "z")
    assert "&lt;b&gt;weak" in [note["text"] for note in figure["layout"]["annotations"]]


def test_an_empty_map_is_drawn_uncoloured():
    for figure in (strip_figure(blob(height=0).volume), slices_figure({"": blob(height=0).volume})):
        assert not any(len(coloured_mm(image)[0]) for image in figure.to_dict()["layout"]["images"])


def test_the_surface_colours_the_left_hemisphere_only():
    meshes = surface_figure(blob("LAS").volume).to_dict()["data"][1:]
    assert {mesh["name"]: warm(np.array(mesh["vertexcolor"])).any() for mesh in meshes} == {
        "left": True,
        "right": False,
    }


def test_the_publication_figure_is_labelled():
    svg = publication_figure([blob()], file_format="svg").decode()
    assert all(f"<!-- {text} -->" in svg for text in ("a $blob (measured)", "L", "R", "x=-40", "z"))
