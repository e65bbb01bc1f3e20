"""A classifier's decision regions and confusion matrix, drawn quickly enough to follow a slider."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from mlintro_helpers.lab import axes, lettering
from mlintro_helpers.live import outline, style, write_outlines

ACROSS, STRIPS = 32, 240  # Regions are painted in thin strips, since `contourf` takes far longer.
CORNERS = 0.48 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def draw_regions(ax: Axes, spans: list[axes.Span], scores: Callable, tints: list[str]) -> None:
    """Paint the first class everywhere, then each other class where it beats those before it."""
    xs, edges = np.linspace(*spans[0], ACROSS), np.linspace(*spans[1], STRIPS + 1)
    grid = np.array(np.meshgrid(xs, (edges[:-1] + edges[1:]) / 2)).reshape(2, -1).T
    best, *others = scores(grid).T.reshape(-1, STRIPS, ACROSS)
    regions = [_where_positive(np.ones((1, 2)), xs[[0, -1]], edges[[0, -1]])]
    for score in others:
        regions.append(_where_positive(score - best, xs, edges))
        best = np.maximum(best, score)
    for region, tint in zip(regions, tints, strict=True):
        ax.add_artist(PathPatch(region, fc=tint, lw=0, aa=False, zorder=0))


def _where_positive(lead: np.ndarray, xs: np.ndarray, edges: np.ndarray) -> Path:
    """A box for each run of positive values in a strip. It ends where a line between them is 0."""
    lead, xs = np.pad(lead, [(0, 0), (1, 1)], constant_values=-1), np.pad(xs, 1, mode="edge")
    strip, i = np.nonzero(np.diff(lead > 0))
    before, after = lead[strip, i], lead[strip, i + 1]
    left, right = (xs[i] + (xs[i + 1] - xs[i]) * before / (before - after)).reshape(-1, 2).T
    low, high = edges[strip[::2]], edges[strip[::2] + 1]
    corners = np.array([[left, low], [right, low], [right, high], [left, high]])
    return Path.make_compound_path_from_polys(corners.transpose(2, 0, 1))


def setup_matrix(ax: Axes, names: list[str]) -> None:
    K = len(names)
    look = {"fontsize": 11 if K <= 5 else 9, **lettering.as_typed(*names)}
    ax.set_yticks(range(K), names, **look)
    if K * max(map(len, names)) > 27:
        look |= {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(K), names, **look)
    ax.set(xlim=(-0.5, K - 0.5), ylim=(K - 0.5, -0.5), xlabel="predicted", ylabel="true")
    ax.set_title("Held-out rows")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def draw_matrix(ax: Axes, counts: np.ndarray) -> None:
    """Right answers are blue and mistakes are red, and darker for a larger fraction of the row."""
    centres = np.indices(counts.shape)[::-1].reshape(2, -1).T
    fractions = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).ravel()
    colours = [
        style.tint(style.BLUE if said == true else style.RED, 0.15 + 0.35 * f) if f else "#F4F4F4"
        for (said, true), f in zip(centres, fractions, strict=True)
    ]
    ax.add_collection(PolyCollection(centres[:, None] + CORNERS, facecolors=colours), autolim=False)
    width, height = np.array(ax.bbox.size) / len(counts) * 72 / ax.figure.dpi  # in points
    size = min(14, 0.8 * height, 1.4 * width / len(str(counts.max())))
    write_outlines(ax, [outline(str(count)) for count in counts.flat], centres, size)
