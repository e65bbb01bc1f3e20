"""The playground's picture of a network: a small map of the plane for each unit, and the edges."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from mlintro_helpers.live import fill_levels, style

from .training_run import EDGE

SIDE = 25  # Grid points along each side of the plane.
AXIS = np.linspace(-EDGE, EDGE, SIDE)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)
LIMITS = {"xlim": (-0.8, 6.8), "ylim": (-3, 3)}
SHADES = [
    *(style.tint(style.SKY, strength) for strength in (0.75, 0.35)),
    "#FFFFFF",
    *(style.tint(style.RED, strength) for strength in (0.25, 0.55)),
]
LEVELS = [-2, -0.55, -0.08, 0.08, 0.55, 2]
NEGATIVE: dict[str, Any] = {"color": style.BLUE, "linestyle": (0, (2, 1)), "linewidth": 2}
POSITIVE: dict[str, Any] = {"color": style.RED, "linestyle": "-", "linewidth": 2}
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def centres(hidden: Sequence[int]) -> list[np.ndarray]:
    """For the inputs, each hidden layer and the output: the centre of each unit's map."""
    sizes = [2, *hidden, 1]
    return [
        np.column_stack([np.full(size, x), ((size - 1) / 2 - np.arange(size)) * min(1.9, 6 / size)])
        for x, size in zip(np.linspace(0, 6, len(sizes)), sizes, strict=True)
    ]


def half_side(places: list[np.ndarray]) -> float:
    """Half the side of a map: less where a layer has many units."""
    return min(0.75, 2.65 / max(map(len, places)))


def draw_edges(ax: Axes, places: list[np.ndarray], matrices: Sequence[np.ndarray]) -> None:
    """A line for each entry. The largest entry has the widest, and a negative one is dashed."""
    side = np.array([half_side(places), 0])
    lines = np.array(
        [
            (tail + side, head - side)
            for tails, heads in pairwise(places)
            for head in heads
            for tail in tails
        ]
    )
    entries = np.hstack([matrix.ravel() for matrix in matrices])
    widths = 3.5 * np.abs(entries) / max(np.abs(entries).max(), 1e-12)
    for look, sign in ((NEGATIVE, -1), (POSITIVE, 1)):
        shown = (sign * entries > 0) & (widths > 0.25)
        if shown.any():
            edges = LineCollection(lines[shown], **look | {"linewidth": widths[shown]})
            ax.add_collection(edges, autolim=False)


def draw_frames(ax: Axes, places: list[np.ndarray], chosen: int) -> None:
    """A square round each map. `chosen` counts all units, from the first input."""
    squares = np.vstack(places)[:, None] + half_side(places) * CORNERS
    widths = np.where(np.arange(len(squares)) == chosen, 2.5, 0.6)
    frames = PolyCollection(squares, facecolors="none", edgecolors=style.INK, linewidths=widths)
    ax.add_collection(frames, autolim=False)


def draw_maps(ax: Axes, places: list[np.ndarray], values: Sequence[np.ndarray]) -> None:
    """Each unit's value on GRID, relative to its largest.

    One call draws all the maps, which are stacked with a row of NaN between them.
    """
    maps = np.hstack(values).T.reshape(-1, SIDE, SIDE)[:, ::2, ::2]
    maps = maps / np.maximum(np.abs(maps).max(axis=(1, 2), keepdims=True), 1e-12)
    plane = GRID.reshape(SIDE, SIDE, 2)[::2, ::2] * half_side(places) / EDGE
    xy = np.vstack(places)[:, None, None] + plane
    x, y, z = (
        np.concatenate([part, gap[:, :1]], axis=1).reshape(-1, part.shape[2])
        for part, gap in ((xy[..., 0],) * 2, (xy[..., 1],) * 2, (maps, maps * np.nan))
    )
    fill_levels(ax, x, y, z, LEVELS, {"facecolor": SHADES})


def draw_deltas(
    ax: Axes, places: list[np.ndarray], X: np.ndarray, deltas: Sequence[np.ndarray]
) -> None:
    """On each unit's map, the examples whose δ there is large for that layer."""
    sizes = np.hstack([delta / max(np.abs(delta).max(), 1e-12) for delta in deltas])
    xy = np.vstack(places[1:]) + X[:, None] * half_side(places) / EDGE
    for sign, look, marker in ((-1, NEGATIVE, "_"), (1, POSITIVE, "+")):
        shown = xy[sign * sizes > 0.3]
        ax.plot(*shown.T, linestyle="none", marker=marker, markersize=4, color=look["color"])
