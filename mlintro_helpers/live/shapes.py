"""Shapes that several chapters draw. Each is one cheap artist, so it suits a demo's `draw`."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from mlintro_helpers.live.style import INK, Look


def fill_under(ax: Axes, x: np.ndarray, heights: np.ndarray, look: Look) -> None:
    """Fill the area between a curve and 0."""
    ax.fill([x[0], *x, x[-1]], [0, *heights, 0], **look)


def fill_bars(ax: Axes, edges: np.ndarray, heights: np.ndarray, look: Look) -> None:
    """Fill the bars of a histogram. There is one more edge than there are heights."""
    ax.fill(np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1), **look)


def fill_levels(
    ax: Axes, x: ArrayLike, y: ArrayLike, z: ArrayLike, levels: Sequence[float], look: Look
) -> None:
    """Like `contourf`, without its colour map. The "facecolor" of `look` may list each band's."""
    contours = contour_generator(x, y, np.ma.masked_invalid(z), fill_type="ChunkCombinedCode")
    bands: Any = contours.multi_filled(levels)
    paths = [Path(np.empty((0, 2)) if xy is None else xy, codes) for (xy,), (codes,) in bands]
    shaded = PathCollection(paths, **{"linewidth": 0, "antialiased": False, **look})
    ax.add_collection(shaded, autolim=False)


def plot_uprights(ax: Axes, x: ArrayLike, start: ArrayLike, end: ArrayLike, look: Look) -> None:
    """A line from height `start` to `end` at each x. Each takes three points, the last a gap."""
    heights = np.column_stack(np.broadcast_arrays(x, start, end, np.nan)[1:])
    ax.plot(np.repeat(x, 3), heights.ravel(), **look)


@lru_cache(maxsize=1024)
def outline(words: str, italic: bool = False) -> Path:
    """One line of text as a shape, at size 1 and centred on the origin, for `write_outlines`."""
    letters = [_letter(character, italic) for character in words]
    edges = np.cumsum([0, *(width for _, width in letters)])
    placed = [
        Path(shape.vertices + np.array([left - edges[-1] / 2, -0.36]), shape.codes)
        for (shape, _), left in zip(letters, edges, strict=False)
    ]
    return Path.make_compound_path(*placed)


@cache
def _letter(character: str, italic: bool) -> tuple[Path, float]:
    """Its shape, and how far it moves the next. Joining these is far cheaper than typesetting."""
    font = FontProperties(family=["DejaVu Sans"], size=100, style="oblique" if italic else "normal")
    between, bars = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{character}|", "||")
    )
    shape = character.strip() and TextPath((0, 0), character, size=1, prop=font, usetex=False)
    return shape or Path(np.empty((0, 2))), (between - bars) / 100


def write_outlines(ax: Axes, outlines: Sequence[Path], places: ArrayLike, size: float = 1) -> None:
    """Words that are already outlines, one at each (x, y). Their unit becomes `size` points."""
    letters = PathCollection(
        outlines,
        sizes=[size**2],
        offsets=places,
        offset_transform=ax.transData,
        transform=IdentityTransform(),
        facecolors=INK,
        linewidths=0,
        snap=False,
    )
    ax.add_collection(letters, autolim=False)
