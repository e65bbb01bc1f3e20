"""Is a column Gaussian? The fitted density, held against the histogram that it was fitted to."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers import models
from mlintro_helpers.lab import axes
from mlintro_helpers.lab.analysis import Analysis, Coefficients, UnsuitedError
from mlintro_helpers.lab.lettering import axis_name, in_prose
from mlintro_helpers.live import State, choice, fill_bars, fill_under, legend, slider, style

ALL_ROWS = "all rows"
BARS = style.area(style.INK)
BAND: style.Look = {"facecolor": style.BLUE, "alpha": 0.22, "linewidth": 0}


class FitGaussian(Analysis):
    """A Gaussian for one column, in all rows or in those with one label."""

    title = "Fit a Gaussian"
    _template = "gaussian.jinja"
    _panels = (1,)

    def _controls(self) -> dict[str, Any]:
        if not self.table.numeric():
            raise UnsuitedError("A Gaussian needs a column of numbers that vary.")
        return {
            "reach": slider("Band, in sd each side", 0.25, 3, 1, step=0.05),
            "column": self._menu("Column", next(iter(self.table.measured()), "")),
            "group": choice("Rows", [ALL_ROWS, *self.groups], ALL_ROWS),
        }

    def columns(self, now: State) -> list[str]:
        grouped_by = [] if now.group == ALL_ROWS else [self.groups[now.group][0].name]
        return list(dict.fromkeys(filter(None, [now.column, *grouped_by])))

    def coefficients(self, now: State) -> Coefficients:
        _, gaussian, *_ = self._cached(self._fit, now.column, now.group)
        rows = {self.table.short[now.column]: [gaussian.mean, math.sqrt(gaussian.variance)]}
        return Coefficients("The Gaussian, with divisor N", ["mean", "sd"], rows)

    def _fit(self, name: str, group: str) -> tuple[Any, ...]:
        """The values, their Gaussian, and the heights and edges of their histogram."""
        self._require_usable("Column", name)
        rows = self.table[name].present
        if group != ALL_ROWS:
            column, code = self.groups[group]
            rows = rows & (column.codes == code)
        x = self.table[name].values[rows].astype(float)
        if not len(x) or x.min() == x.max():
            raise UnsuitedError(f"{name} does not vary where {group}. Choose other “Rows”.")
        return x, models.Gaussian.fit(x), *np.histogram(x, _bin_edges(x), density=True)

    def _setup(self, ax: Axes) -> None:
        axes.set_up(ax, "x", self.table)
        axes.set_up(ax, "y")
        legend(ax, {"the rows": BARS, "fitted Gaussian": style.ESTIMATE, "band": BAND})

    def _draw(self, now: State, ax: Axes) -> str:
        try:
            x, gaussian, heights, edges = self._cached(self._fit, now.column, now.group)
        except UnsuitedError as problem:
            return f"No Gaussian was fitted. {problem}"
        mean, sd, reach = gaussian.mean, math.sqrt(gaussian.variance), float(f"{now.reach:g}")
        near = mean + sd * np.linspace(-3.1, 3.1, 81)
        across = axes.limits(np.append(edges, near), 0.01)
        up = (0, 1.05 * max(heights.max(), float(gaussian.density(mean))))
        axes.draw(ax, "x", axis_name(self.table, now.column, "x"), across)
        axes.draw(ax, "y", "density", up)

        fill_bars(ax, edges, heights, BARS)
        grid = np.union1d(np.linspace(*across, 60), near)
        ax.plot(grid, gaussian.density(grid), **style.ESTIMATE)
        grid = mean + sd * np.linspace(-reach, reach, 61)
        fill_under(ax, grid, gaussian.density(grid), BAND)
        where = "" if now.group == ALL_ROWS else f" with {now.group}"
        return (
            f"In {len(x):,} rows{where}, {in_prose(now.column)} has mean {mean:.5g} and "
            f"standard deviation (sd) {sd:.5g}. The Gaussian expects "
            f"{math.erf(reach / math.sqrt(2)):.1%} of them within {reach:g} sd of the mean, and "
            f"{np.mean(np.abs(x - mean) <= reach * sd):.1%} are there."
        )


def _bin_edges(x: np.ndarray) -> np.ndarray:
    """Rounded values get bins that each hold as many possible values, or the bars would jump."""
    width = np.ptp(x) / int(np.clip(math.sqrt(len(x)), 5, 60))
    step = np.diff(np.unique(x[:10_000])).min(initial=np.ptp(x))
    width = step * max(1, round(width / step)) if step < 4 * width else width
    start = x.min() - min(step, width) / 2
    return start + width * np.arange((x.max() - start) // width + 2)
