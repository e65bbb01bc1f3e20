"""Gradient boosting, round by round."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import Demo, State, legend, steps, style

from . import wave

N, MOST = 40, 300
ROUNDS = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, MOST]
NEXT: style.Look = {"color": style.ORANGE, "linewidth": 2.5}


@dataclass(frozen=True)
class Run:
    """The data, and for each round the fit on the grid, the residuals and the two errors."""

    x: np.ndarray
    r: np.ndarray
    curves: np.ndarray
    residuals: np.ndarray
    training: np.ndarray
    test: np.ndarray


def boost(x: np.ndarray, r: np.ndarray, rate: float, depth: int, places: np.ndarray) -> np.ndarray:
    """The fit at `places` after each round, as `models.GradientBoosting` gives it, but sooner.

    With one feature, sorted and with no ties, a node of a tree is a run of neighbouring examples.
    So one running sum of the residuals serves every split.
    """
    x, r = np.sort(x), r[x.argsort()]
    fits = [np.full(len(r), r.mean())]
    for _ in range(MOST + 1):
        sums, ends = [0.0, *(r - fits[-1]).cumsum().tolist()], [0, len(r)]
        for _ in range(depth):
            ends = sorted({*ends, *(best_cut(sums, *node) for node in pairwise(ends))})
        means = [(sums[stop] - sums[start]) / (stop - start) for start, stop in pairwise(ends)]
        fits.append(fits[-1] + rate * np.repeat(means, [b - a for a, b in pairwise(ends)]))
    return np.array(fits)[:, np.searchsorted((x[:-1] + x[1:]) / 2, places)]


def best_cut(sums: list[float], start: int, stop: int) -> int:
    """Where to split a run of examples so that the RSS falls most. One example is not split."""
    n, before, best, most = stop - start, sums[start], stop, -1.0
    mean = (sums[stop] - before) / n
    for left in range(1, n):
        excess = sums[start + left] - before - left * mean
        if (gain := excess * excess / (left * (n - left))) > most:
            best, most = start + left, gain
    return best


@lru_cache(maxsize=9)
def run(rate: float, depth: int, seed: int = 0) -> Run:
    x, r = wave.sample(np.random.default_rng(seed), N)
    fitted, curves = np.hsplit(boost(x, r, rate, depth, np.append(x, wave.GRID)), [N])
    test = np.mean((curves - wave.truth(wave.GRID)) ** 2, axis=1) + wave.NOISE**2
    return Run(x, r, curves, r - fitted, np.mean((r - fitted) ** 2, axis=1), test)


def setup(fit: Axes, rest: Axes, errors: Axes) -> None:
    wave.set_up_wave(fit, "The fit")
    rest.set(xlim=(0, 1), ylim=(-2.3, 2.3), xticks=[0, 0.5, 1], xlabel="x", title="Residuals")
    rest.axhline(0, **style.GUIDE)
    errors.set(xlim=(-0.2, np.log1p(MOST) + 0.2), ylim=(0, 0.8), xlabel="rounds", title="MSE")
    errors.set_xticks(np.log1p([0, 3, 30, MOST]), ["0", "3", "30", str(MOST)])
    looks = {"truth": style.TRUTH, "fit; training error": style.ESTIMATE, "next tree": NEXT}
    legend(fit, looks | {"test error": style.HELD_OUT})


def draw(now: State, fit: Axes, rest: Axes, errors: Axes) -> str:
    this, t = run(now.rate, now.depth), now.rounds
    fit.plot(this.x, this.r, **wave.DOTS)
    fit.plot(wave.GRID, this.curves[t], **style.ESTIMATE)
    rest.plot(this.x, this.residuals[t], **wave.DOTS)
    rest.plot(wave.GRID, (this.curves[t + 1] - this.curves[t]) / now.rate, **NEXT)
    across = np.log1p(np.arange(MOST + 1))
    for error, look in ((this.training, style.ESTIMATE), (this.test, style.HELD_OUT)):
        errors.plot(across, error[:-1], **look, marker="o", markersize=8, markevery=[t])
    best = this.test[:-1].argmin()
    return (
        f"At round {t} the training error is {this.training[t]:.3f}, and the test error is "
        f"{this.test[t]:.3f}. The test error is lowest at round {best}, where it is "
        f"{this.test[best]:.3f}."
    )


def fit_residuals() -> Demo:
    """The sum of the trees so far, the residuals that the next tree fits, and the errors."""
    return Demo(
        {
            "rounds": steps("Rounds", ROUNDS, 3),
            "rate": steps("Learning rate η", [0.1, 0.5, 1.0], 0.5),
            "depth": steps("Depth of each tree", [1, 2, 3], 1),
        },
        setup,
        draw,
        panels=(1, 1, 1),
        scenarios={
            "Start from the mean": {"rounds": 0},
            "300 rounds": {"rounds": MOST},
            "A small rate": {"rounds": 70, "rate": 0.1},
            "Deep trees, rate 1": {"rounds": 10, "rate": 1.0, "depth": 3},
        },
    )
