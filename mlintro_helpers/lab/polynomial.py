"""How does one column depend on another? A polynomial, its order chosen by cross-validation."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers import models
from mlintro_helpers.lab import axes
from mlintro_helpers.lab.analysis import Analysis, Coefficients, UnsuitedError
from mlintro_helpers.lab.lettering import axis_name, in_prose
from mlintro_helpers.lab.table import drawn
from mlintro_helpers.live import State, legend, slider, steps, style

MAX_ORDER = 9
FOLDS = 5
BEST = -1
POINTS = {**style.DATA, "markersize": 3.5, "alpha": 0.5, "markeredgewidth": 0}
SCORES = {**style.HELD_OUT, "marker": "o", "markersize": 4}
CHOSEN = {**style.DATA, "color": style.BLUE, "markersize": 13, "markerfacecolor": "none", "mew": 2}
TERMS = ["intercept", "x", *(f"x{power}" for power in "²³⁴⁵⁶⁷⁸⁹")]


class FitPolynomial(Analysis):
    """A polynomial in one column that predicts another."""

    title = "Fit a polynomial"
    plots_a_sample = True
    _template = "polynomial.jinja"

    def _controls(self) -> dict[str, Any]:
        if len(self.table.numeric()) < 2:
            raise UnsuitedError("A polynomial needs two columns of numbers that vary.")
        measured = self.table.measured()
        x = max(measured, key=lambda name: self.table[name].counts_up) if measured[1:] else ""
        orders = {"best": BEST, **{str(order): order for order in range(MAX_ORDER + 1)}}
        return {
            "order": steps("Order M", orders, BEST),
            "split": slider("Split number", 1, 30, 1),
            "x": self._menu("Input", x),
            "r": self._menu("Target", next((name for name in measured if name != x), "")),
        }

    def columns(self, now: State) -> list[str]:
        return list(dict.fromkeys(filter(None, [now.x, now.r])))

    def coefficients(self, now: State) -> Coefficients:
        _, weights, _ = self._cached(self._fit, now.x, now.r, self.scores(now)[2])
        about = f"The weights of the powers of x = {in_prose(now.x)}"
        if len(weights) > 3:
            about += ". Their terms nearly cancel, so predict with the code, not with these digits"
        return Coefficients(about, TERMS[: len(weights)], {self.table.short[now.r]: weights})

    def scores(self, now: State) -> tuple[np.ndarray, int, int]:
        """Each order's held-out RMSE, the best order, and the order shown."""
        mse, best = self._cached(self._cross_validate, now.x, now.r, now.split)
        return np.sqrt(mse), best, best if now.order == BEST else now.order

    def _rows(self, x: str, r: str) -> list[np.ndarray]:
        self._require_usable("Input", x)
        self._require_usable("Target", r)
        rows = self.table.complete([x, r])
        return [self.table[name].values[rows].astype(float) for name in (x, r)]

    def _cross_validate(self, x: str, r: str, seed: int) -> Any:
        inputs, targets = self._cached(self._rows, x, r)
        if x == r:
            raise UnsuitedError(f"{x} is both “Input” and “Target”. Choose another for one.")
        if (N := len(inputs)) < FOLDS:
            raise UnsuitedError(f"It takes {FOLDS} rows with both {x} and {r}, and there are {N}.")
        return models.cross_validate_order(inputs, targets, MAX_ORDER, folds=FOLDS, seed=seed)

    def _fit(self, x: str, r: str, order: int) -> tuple[Any, np.ndarray, float]:
        """The polynomial of all the rows, its weights, which may overflow, and its RMSE."""
        inputs, targets = self._cached(self._rows, x, r)
        try:
            model = models.PolynomialRegression(order).fit(inputs, targets)
            return model, model.weights, np.sqrt(np.mean((targets - model.predict(inputs)) ** 2))
        except ValueError:  # The model's own words are about its arrays.
            count = len(np.unique(inputs))
            why = f"has only {count} different values" if count <= order else "is too bunched"
            raise UnsuitedError(f"For order {order}, {x} {why}. Lower “Order M”.") from None

    def _setup(self, plane: Axes, errors: Axes) -> None:
        axes.set_up(plane, "x", self.table)
        axes.set_up(plane, "y", self.table)
        axes.set_up(errors, "y")
        plane.set_title("The fit")
        errors.set(
            xlim=(-0.6, MAX_ORDER + 0.6), xticks=range(MAX_ORDER + 1), title="Cross-validation"
        )
        errors.set_xlabel("order M")
        looks = {"rows": POINTS, "fit": style.ESTIMATE, "held-out error": SCORES}
        legend(plane, {**looks, "order shown": CHOSEN})

    def _draw(self, now: State, plane: Axes, errors: Axes) -> str:
        try:
            x, r = self._cached(self._rows, now.x, now.r)
            shown = drawn(len(x))
            across, up = axes.limits(x[shown]), axes.limits(r[shown], 0.1)
            axes.draw(plane, "x", axis_name(self.table, now.x, "x"), across)
            axes.draw(plane, "y", axis_name(self.table, now.r, "y"), up)
            plane.plot(x[shown], r[shown], **POINTS)
            rmse, best, order = self.scores(now)
            _draw_scores(errors, rmse, order, top=1.3 * r.std() or 1)
            model, _, training = self._cached(self._fit, now.x, now.r, order)
        except UnsuitedError as problem:
            return f"No curve was fitted. {problem}"
        grid = np.linspace(max(across[0], x.min()), min(across[1], x.max()), 200)
        plane.plot(grid, model.predict(grid), **style.ESTIMATE)

        held_out = f"{rmse[order]:.4g}" if np.isfinite(rmse[order]) else "no unique fit"
        return (
            f"Cross-validation picks order {best}. Order {order} has an RMSE of {training:.4g} on "
            f"the {len(x):,} rows that it was fitted to, and {held_out} on held-out rows. "
            f"Always predicting the mean of {in_prose(now.r)} gives {rmse[0]:.4g}."
        ) + self._warning(now.x)


def _draw_scores(ax: Axes, rmse: np.ndarray, order: int, top: float) -> None:
    """An error too large for the axis is an arrowhead at its top."""
    axes.draw(ax, "y", "RMSE", (0, top))
    ceiling = 0.95 * top
    ax.plot(np.where(rmse > ceiling, np.nan, rmse), **SCORES)
    ax.plot(np.where(rmse > ceiling, ceiling, np.nan), "^", color=style.RED)
    ax.plot(order, min(rmse[order], ceiling), **CHOSEN)
