"""A table of small whole numbers, drawn as shaded squares."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh

from mlintro_helpers.live import outline, write_outlines

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


def blank(ax: Axes, low: float, high: float) -> None:
    """A square panel with no axes, whose rows count downwards."""
    ax.set(xlim=(low, high), ylim=(high, low), xticks=[], yticks=[], aspect="equal")
    ax.spines[:].set_visible(False)


def draw_grid(
    ax: Axes, table: np.ndarray, largest: float, signed: bool = False, corner: float = 0
) -> None:
    """The shades stay light enough for black numbers. If signed, red is positive."""
    places = np.argwhere(np.ones_like(table))[:, ::-1] + corner
    shade = np.clip(table.ravel() / largest, -1, 1)
    colours = colormaps["RdBu"](0.5 - 0.28 * shade) if signed else colormaps["Greys"](shade / 2)
    edges = np.arange(len(table) + 1) + corner
    corners = np.stack(np.meshgrid(edges, edges), axis=-1)
    squares = QuadMesh(corners, facecolors=colours, edgecolors="#CCCCCC", linewidths=0.6)
    ax.add_collection(squares, autolim=False)
    outlines = [outline(str(round(value)).replace("-", "−")) for value in table.ravel().tolist()]
    write_outlines(ax, outlines, places + 0.5, size=9.5 if len(table) > 5 else 13.3)
