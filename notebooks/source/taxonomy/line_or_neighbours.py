"""A parametric and a non-parametric classifier, as the sample grows."""

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers import datasets, models
from mlintro_helpers.live import Demo, State, choice, fill_levels, legend, steps, style

SIZES = [6, 8, 10, 14, 20, 30, 40, 60, 100, 150, 200, 300, 500, 700, 1000]
ACROSS, UP = np.linspace(-1.8, 2.8, 47), np.linspace(-1.3, 1.8, 32)
SHADE = (style.RED, 0.12)
REGION: style.Look = {
    "facecolor": [SHADE],
    "edgecolor": style.INK,
    "linewidth": 1.5,
    "antialiased": True,
}
CLOUD_MEANS, CLOUD_SD = np.array([[0, 0.5], [1, 0]]), 0.5


def two_clouds(size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Two round Gaussian classes of equal size, between which the best boundary is a line."""
    labels = np.arange(size) % 2
    noise = np.random.default_rng(seed).normal(0, CLOUD_SD, (size, 2))
    return CLOUD_MEANS[labels] + noise, labels


SOURCES = {"moons": datasets.two_moons, "clouds": two_clouds}


def nearest_on_grid(points: np.ndarray) -> np.ndarray:
    """For each point, the index of the nearest place on the flattened grid."""
    column, row = (
        np.searchsorted((ticks[1:] + ticks[:-1]) / 2, values)
        for ticks, values in zip((ACROSS, UP), points.T, strict=True)
    )
    return row * len(ACROSS) + column


def line_or_neighbours() -> Demo:
    """Logistic regression and k-NN learn from the same N points."""
    x, y = np.meshgrid(ACROSS, UP)
    grid = np.column_stack([x.ravel(), y.ravel()])
    # Moving each test point to the nearest place on the grid lets the picture's answers score it.
    test_sets = {}
    for name, source in SOURCES.items():
        points, truth = source(20_000, 10**6)
        test_sets[name] = nearest_on_grid(points), truth

    def draw(now: State, *panels: Axes) -> str:
        X, labels = SOURCES[now.data](now.size, now.seed)
        places, truth = test_sets[now.data]
        line = models.LogisticRegression(ridge=1).fit(X, labels)
        neighbours = models.NearestNeighbours(now.k).fit(X, labels)
        scores = line.decision_function(grid), neighbours.predict_proba(grid)[:, 1] - 0.5
        errors = []
        for ax, score in zip(panels, scores, strict=True):
            fill_levels(ax, x, y, score.reshape(x.shape), [0, np.inf], REGION)
            size = np.interp(now.size, [6, 100, 1000], [8, 5, 2.5])
            for i in (0, 1):
                ax.plot(*X[labels == i].T, **{**style.CLASSES[i], "markersize": size}, zorder=0.9)
            errors.append(np.mean((score > 0)[places] != truth))
        caption = (
            f"Trained on these {now.size:,} points, the line has a test error of {errors[0]:.0%} "
            f"and {now.k}-NN one of {errors[1]:.0%}. The line keeps 3 parameters; "
            f"{now.k}-NN keeps all {now.size:,} points."
        )
        if now.k > 0.8 * now.size:
            caption += " Nearly every point votes, wherever the new one is."
        return caption

    return Demo(
        {
            "size": steps("Examples N", SIZES, 200),
            "k": steps("Neighbours k", [1, 3, 5], 5),
            "data": choice("Data", {"Two moons": "moons", "Two clouds": "clouds"}, "moons"),
        },
        setup,
        draw,
        panels=(1, 1),
        seed=3,
        scenarios={
            "6 examples": {"size": 6},
            "40 examples": {"size": 40},
            "1,000 examples": {"size": 1000},
            "One neighbour": {"size": 1000, "k": 1},
        },
    )


def setup(line: Axes, neighbours: Axes) -> None:
    for ax, title in ((line, "Parametric: a line"), (neighbours, "Non-parametric: k-NN")):
        ax.set(title=title, xlim=ACROSS[[1, -2]], ylim=UP[[1, -2]])
        ax.set(xlabel="feature 1", ylabel="feature 2", xticks=[], yticks=[])
    legend(
        line,
        {
            "class 0": style.CLASSES[0],
            "class 1": style.CLASSES[1],
            "predicted class 1": style.area(*SHADE),
        },
    )
