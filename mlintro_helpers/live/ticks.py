"""An axis whose range changes from frame to frame.

New axes cost ten frames or more, most of it in measuring and drawing their text. So such an axis
has no ticks of matplotlib's, and each frame draws its own as outlines.
"""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.path import Path
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Affine2D

from mlintro_helpers.live import style
from mlintro_helpers.live.shapes import outline

Which = Literal["x", "y"]
SIZE, MARK, GAP, PAD = 11, 3.5, 3.5, 4  # Points, as in matplotlib's own ticks.


class Room(NullLocator):
    """Marks an axis that `draw` may rescale. Its numerals may take `depth` points."""

    def __init__(self, depth: float) -> None:
        self.depth = depth


def leave_room(ax: Axes, axis: Which, widest: str = "0.00") -> None:
    """For `setup`: let `draw` call `rescale` on this axis. `draw` must then draw all of the panel.

    Parameters
    ----------
    ax : Axes
    axis : "x" or "y"
    widest : str
        The widest numeral of a "y" axis. A wider one is drawn smaller.
    """
    own, room = _axis(ax, axis), Room(SIZE if axis == "x" else SIZE * _width(widest))
    own.set_major_locator(room)
    own.set_label_text(own.get_label_text() or " ")  # The layout makes room up to the label.
    own.labelpad = MARK + GAP + room.depth + PAD


def rescale(
    ax: Axes, axis: Which, limits: Iterable[float], ticks: Iterable[float] | Mapping[float, str]
) -> float:
    """For `draw`: set the limits of an axis for which `setup` left room, and draw its ticks.

    Parameters
    ----------
    ax : Axes
    axis : "x" or "y"
    limits : (float, float)
    ticks : sequence or mapping
        Their values, or each value with its numeral. Those beyond the limits are left out.

    Returns
    -------
    float
        How many points from the axis its name would begin.
    """
    if not isinstance(room := _axis(ax, axis).get_major_locator(), Room):
        raise RuntimeError(f'To rescale this axis, call leave_room(ax, "{axis}") in setup.')
    low, high = sorted((ax.set_xlim if axis == "x" else ax.set_ylim)(*limits))
    slack = 1e-10 * (high - low)
    places = [float(at) for at in ticks if low - slack <= at <= high + slack]
    shown = {at: ticks[at] for at in places} if isinstance(ticks, Mapping) else _numerals(places)
    if not shown:
        return 2 * PAD
    widest = SIZE * max(map(_width, shown.values())) if axis == "y" else SIZE
    ax.add_artist(Ticks(axis, shown, SIZE * room.depth / max(widest, room.depth)))
    return MARK + GAP + min(widest, room.depth) + PAD


class Ticks(Artist):
    """The marks and the `numerals` of one axis."""

    def __init__(self, axis: Which, numerals: Mapping[float, str], size: float) -> None:
        super().__init__()
        self.which, self.numerals, self._size = axis, numerals, size
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        ax: Any = self.axes
        order, point = 1 if self.which == "x" else -1, renderer.points_to_pixels(1)
        along = ax.get_xaxis_transform() if self.which == "x" else ax.get_yaxis_transform()
        places = along.transform(np.outer(list(self.numerals), [1, 0][::order]))
        outward, pen = point * np.array([0, -1][::order]), renderer.new_gc()
        pen.set_foreground(style.GREY)
        pen.set_linewidth(0.8)
        ends = np.stack([places, places + MARK * outward], axis=1).reshape(-1, 2)
        renderer.draw_path(pen, Path(ends, [Path.MOVETO, Path.LINETO] * len(places)), Affine2D())
        pen.set_foreground(style.INK)
        pen.set_linewidth(0)
        pen.set_snap(False)
        for place, words in zip(places, self.numerals.values(), strict=True):
            half = self._size * (0.4 if self.which == "x" else _width(words) / 2)
            centre = place + (MARK + GAP + half) * outward
            placed = Affine2D().scale(self._size * point).translate(*centre)
            renderer.draw_path(pen, outline(words), placed, pen.get_rgb())
        pen.restore()


def _axis(ax: Axes, axis: Which) -> Axis:
    return {"x": ax.xaxis, "y": ax.yaxis}[axis]


def _width(words: str) -> float:
    return 2 * float(np.abs(np.asarray(outline(words).vertices)[:, 0]).max(initial=0))


def _numerals(values: list[float]) -> dict[float, str]:
    """All with the same number of decimals: the fewest that will do."""
    slack = 1e-12 * max(map(abs, values), default=0)
    decimals = next(n for n in count() if all(abs(round(x, n) - x) <= slack for x in values))
    return {value: f"{value:z.{decimals}f}".replace("-", "−") for value in values}
