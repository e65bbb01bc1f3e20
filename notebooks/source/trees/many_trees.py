"""One tree, then the average of many, on new training sets."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import Demo, State, choice, legend, steps, style

from . import wave

N, MOST, TRAINING_SETS, OTHERS = 30, 100, 200, 4
SIZES = np.arange(1, MOST + 1)
PLACES = np.linspace(0.1, 0.9, 9)  # where the variance is measured
OTHER: style.Look = style.GUIDE | {"color": style.tint(style.GREY, 0.7)}
VARIANCE: style.Look = {"color": style.PURPLE, "linewidth": 2.5}
SOURCES = {
    "a bootstrap sample": "bootstrap",
    "the same training set": "same",
    "new data of its own": "new",
}


def full_trees(x: np.ndarray, r: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The predictions at `places` of one fully grown tree for each row of x and r.

    With one feature, such a tree has a threshold halfway between every two neighbouring values.
    So it predicts the target of the nearest example.
    """
    distances = x[:, None, :] - places[:, None]
    nearest = np.abs(distances, out=distances).argmin(axis=2)
    return np.take_along_axis(r, nearest, axis=1)


def training_sets(rng: np.random.Generator) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each source, a row of x and of r for each tree. Under "same", one row serves them all."""
    x, r = wave.sample(rng, N)
    rows = rng.integers(0, N, (MOST, N))
    new_x, new_r = wave.sample(rng, (MOST - 1, N))
    return {
        "bootstrap": (x[rows], r[rows]),
        "same": (x[None], r[None]),
        "new": (np.vstack([x, new_x]), np.vstack([r, new_r])),
    }


def averages(x: np.ndarray, r: np.ndarray, places: np.ndarray) -> np.ndarray:
    """A row of predictions for the average of 1, 2, ... trees."""
    each = np.broadcast_to(full_trees(x, r, places), (MOST, len(places)))
    return each.cumsum(axis=0) / SIZES[:, None]


@lru_cache
def variances(seed: int = 0) -> dict[str, np.ndarray]:
    """For each source, the variance over training sets of the average of 1, 2, ... trees."""
    rng = np.random.default_rng(seed)
    sets = (training_sets(rng).values() for _ in range(TRAINING_SETS))
    fits = [[averages(x, r, PLACES) for x, r in sources] for sources in sets]
    return dict(zip(SOURCES.values(), np.var(fits, axis=0).mean(axis=2), strict=True))


@lru_cache(maxsize=4 * OTHERS)
def shown(source: str, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A training set x and r, and the averages on the grid."""
    sets = training_sets(np.random.default_rng(seed))
    (x,), (r,) = sets["same"]
    return x, r, averages(*sets[source], wave.GRID)


def setup(fits: Axes, spread: Axes) -> None:
    wave.set_up_wave(fits, "The average of B trees")
    spread.set(xscale="log", xlim=(0.85, 118), ylim=(0, 0.3), yticks=[0, 0.1, 0.2, 0.3])
    spread.set_xticks([1, 10, 100], ["1", "10", "100"])
    spread.minorticks_off()
    spread.set(xlabel="trees B", title="Its variance")
    legend(fits, {"truth": style.TRUTH, "average": style.ESTIMATE, "other training sets": OTHER})


def draw(now: State, fits: Axes, spread: Axes) -> str:
    row = now.trees - 1
    others = [shown(now.source, 1000 + i)[2][row] for i in range(OTHERS)]
    gap = np.full((OTHERS, 1), np.nan)
    fits.plot(np.tile([*wave.GRID, np.nan], OTHERS), np.hstack([others, gap]).ravel(), **OTHER)
    x, r, average = shown(now.source, now.seed)
    fits.plot(wave.GRID, average[row], **style.ESTIMATE)
    fits.plot(x, r, **wave.DOTS)
    variance = variances()[now.source]
    spread.plot(SIZES, variance, **VARIANCE, marker="o", markersize=9, markevery=[row])
    return (
        f"Over {TRAINING_SETS} training sets, the prediction with B = {now.trees} has a variance "
        f"of {variance[row]:.3f}. That is {variance[row] / variance[0]:.0%} of the variance of "
        "one tree." + (" The dots are the first tree's data." if now.source == "new" else "")
    )


def many_trees() -> Demo:
    """The variance of an average of fully grown trees, by their number and their data."""
    return Demo(
        {
            "trees": steps("Trees B", [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, MOST], 10),
            "source": choice("Each tree gets", SOURCES, "bootstrap"),
        },
        setup,
        draw,
        panels=(3, 2),
        seed=0,
        scenarios={
            "One tree": {"trees": 1},
            "100 bagged trees": {"trees": MOST},
            "Identical trees": {"trees": MOST, "source": "same"},
            "Independent trees": {"trees": MOST, "source": "new"},
        },
    )
