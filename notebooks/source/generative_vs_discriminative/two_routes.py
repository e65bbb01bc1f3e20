"""Two routes to one sigmoid."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtri

from mlintro_helpers.live import (
    Demo,
    State,
    choice,
    fill_bars,
    leave_room,
    legend,
    rescale,
    steps,
    style,
)
from mlintro_helpers.models import GaussianClassifier, LogisticRegression, sigmoid

from . import looks

SIZES = (10, 20, 50, 100, 200, 500, 1000, 2000)


@dataclass(frozen=True)
class World:
    """Two equally common classes whose true posterior is sigmoid(w₀ + w₁x)."""

    weights: tuple[float, float]
    limits: tuple[float, float]
    quantile: Callable[[np.ndarray, np.ndarray], np.ndarray]  # from a uniform number and a class

    def sample(self, size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
        y = np.arange(size) % 2
        return self.quantile(np.random.default_rng(seed).random(size), y), y


WORLDS = {
    "bells": World((-2, 2), (-4, 6), lambda u, y: ndtri(u) + 2 * y),
    "waits": World((-np.log(4), 0.75), (-4, 12), lambda u, y: -np.log1p(-u) * (1 + 3 * y)),
}


def formula(weights: np.ndarray | tuple[float, float]) -> str:
    """The log-odds, as in "2.00x − 2.00"."""
    w0, w1 = weights
    return f"{w1:z.2f}x {'-' if w0 < 0 else '+'} {abs(w0):.2f}".replace("-", "−")


def two_routes() -> Demo:
    """The posterior by way of two fitted Gaussians, and fitted directly."""

    def setup(classes: Axes, posterior: Axes) -> None:
        classes.set(title="Data and fitted Gaussians", xlabel="x", ylim=(0, 1.05), yticks=[])
        posterior.set(title="Posterior of class 1", xlabel="x", ylim=(-0.03, 1.03))
        leave_room(classes, "x")
        leave_room(posterior, "x")
        legend(
            classes,
            {
                "class 0": style.CLASS_LINES[0],
                "class 1": style.CLASS_LINES[1],
                "truth": style.TRUTH,
                "from the Gaussians": looks.GENERATIVE,
                "logistic regression": looks.LOGISTIC,
            },
        )

    def draw(now: State, classes: Axes, posterior: Axes) -> str:
        world = WORLDS[now.world]
        x, y = world.sample(now.size, now.seed)
        grid, edges = np.linspace(*world.limits, 150), np.linspace(*world.limits, 17)
        for ax in (classes, posterior):
            rescale(ax, "x", world.limits, np.arange(*world.limits, 2)[1:])
        posterior.plot(world.limits, [0.5, 0.5], **style.GUIDE)
        possible = grid[grid >= 0] if now.world == "waits" else grid
        posterior.plot(possible, sigmoid(np.polyval(world.weights[::-1], possible)), **style.TRUTH)

        gaussian = GaussianClassifier(pooled=True).fit(x, y)
        g = gaussian.discriminants(grid).T
        curves = np.exp(g)
        bars = np.array([np.histogram(x[y == kind], edges)[0] for kind in (0, 1)])
        bars = bars / (now.size * (edges[1] - edges[0]))
        top = max(curves.max(), bars.max())
        for bar, curve, look in zip(bars / top, curves / top, style.CLASS_LINES, strict=False):
            fill_bars(classes, edges, bar, {"color": look["color"], "alpha": 0.25, "linewidth": 0})
            classes.plot(grid, curve, **look)

        indirect = np.polyfit(grid, g[1] - g[0], 1)[::-1]
        posterior.plot(grid, sigmoid(g[1] - g[0]), **looks.GENERATIVE, zorder=3)
        if x[y == 0].max() < x[y == 1].min() or x[y == 1].max() < x[y == 0].min():
            direct = "This sample is separable, so logistic regression has no estimate"
        else:
            logistic = LogisticRegression().fit(x, y)
            posterior.plot(grid, logistic.predict_proba(grid)[:, 1], **looks.LOGISTIC)
            direct = f"Logistic regression gives {formula(logistic.weights)}"
        return (
            f"The true log-odds are {formula(world.weights)}. From {now.size:,} examples, the "
            f"Gaussians give {formula(indirect)}. {direct}."
        )

    return Demo(
        {
            "size": steps("Sample size N", SIZES, 50),
            "world": choice(
                "The classes are", {"Gaussian": "bells", "waiting times": "waits"}, "bells"
            ),
        },
        setup,
        draw,
        panels=(1, 1),
        seed=0,
        scenarios={
            "Ten examples": {"size": 10},
            "Plenty of data": {"size": 2000},
            "Wrong family": {"size": 2000, "world": "waits"},
        },
    )
