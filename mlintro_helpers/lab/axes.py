"""Axes that show whichever column is chosen: limits, ticks and a name for values of any size."""

import functools
import re

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from mlintro_helpers.lab.lettering import as_typed, axis_name
from mlintro_helpers.lab.table import Table
from mlintro_helpers.live import leave_room, rescale, style
from mlintro_helpers.live.ticks import SIZE, Which

Span = tuple[float, float]

LINE = 13.5  # Points, for each further line of a name.


def limits(values: np.ndarray, margin: float = 0.05) -> Span:
    """Limits for an axis that holds all of `values`, however few they are."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    gap = margin * (high - low) or 0.5 * abs(low) or 0.5
    return low - gap, high + gap


def set_up(ax: Axes, axis: Which, table: Table | None = None) -> None:
    """For `setup`: room for numerals and a name, which may be that of any column of `table`."""
    leave_room(ax, axis, "−0.000")
    lines = [axis_name(table, name, axis).count("\n") for name in table.numeric()] if table else []
    (ax.xaxis if axis == "x" else ax.yaxis).labelpad += LINE * max(lines, default=0)


def draw(ax: Axes, axis: Which, name: str, span: Span, numbered: bool = True) -> None:
    """For `draw`: the limits, ticks and name of an axis."""
    numerals, offset = _numerals(span, axis) if numbered else ({}, "")
    depth = -rescale(ax, axis, span, numerals)
    name += f" ({offset})" * bool(offset)
    look: style.Look = {"ha": "center", "size": SIZE - 0.5 if "\n" in name else SIZE + 1}
    look |= as_typed(name)
    if axis == "x":
        ax.annotate(name, (0.5, 0), (0, depth), "axes fraction", "offset points", va="top", **look)
    else:
        look |= {"va": "bottom", "rotation": 90, "rotation_mode": "anchor"}
        ax.annotate(name, (0, 0.5), (depth, 0), "axes fraction", "offset points", **look)


@functools.lru_cache(64)
def _numerals(span: Span, axis: Which) -> tuple[dict[float, str], str]:
    """The numeral of each tick, and what to multiply these by or add: ×1e6, or +1.7e9."""
    formatter = ScalarFormatter(useOffset=True, useMathText=False, useLocale=False, usetex=False)
    formatter.set_powerlimits((-4, 6))
    formatter.create_dummy_axis()
    formatter.axis.set_view_interval(*span)  # type: ignore[union-attr]
    for most in (7, 4) if axis == "x" else (6,):
        places = MaxNLocator(most, steps=[1, 2, 2.5, 5, 10]).tick_values(*span)
        values = [float(value) for value in places if span[0] <= value <= span[1]]
        if sum(map(len, words := formatter.format_ticks(values))) <= 32:
            break
    return dict(zip(values, words, strict=True)), re.sub(r"^1e", "×1e", formatter.get_offset())
