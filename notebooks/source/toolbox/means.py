"""The distribution of a mean, against the Gaussian."""

from functools import reduce

import numpy as np
from matplotlib.axes import Axes
from scipy.special import gammaincc, gammaln, ndtr, xlogy

from mlintro_helpers.live import (
    Demo,
    State,
    choice,
    fill_under,
    leave_room,
    legend,
    rescale,
    steps,
    style,
)

# The probabilities of the values 0, 1, 2, ... of each source that has whole values.
WHOLE = {"die": np.array([0, 1, 1, 1, 1, 1, 1]) / 6, "coin": np.array([0.9, 0.1])}
SOURCES = {"waiting time": "wait", "die": "die", "coin, 10% heads": "coin", "Cauchy": "cauchy"}
EXACT = style.area(style.BLUE, 0.45)
Z = np.linspace(-4, 4, 401)
GAUSSIAN = np.exp(-(Z**2) / 2) / np.sqrt(2 * np.pi)
CAUCHY = 1 / (np.pi * (1 + Z**2))


def standardised_mean(source: str, size: int) -> tuple[np.ndarray, np.ndarray, float, float]:
    """The outline of the exact distribution of z, then P(z > 2) and the standard error.

    A whole-valued source gets a bar for each value, whose area is its probability.
    """
    root = np.sqrt(size)
    if source == "wait":
        total = size + root * Z  # A sum of waiting times has a gamma density.
        density = root * np.exp(xlogy(size - 1, abs(total)) - total - gammaln(size)) * (total >= 0)
        return Z, density, gammaincc(size, size + 2 * root), 1 / root
    one = WHOLE[source]
    values = np.arange(len(one))
    mean = one @ values
    sd = np.sqrt(one @ (values - mean) ** 2)
    total = reduce(np.convolve, [one] * size)
    centres, width = (np.arange(len(total)) - size * mean) / (sd * root), 1 / (sd * root)
    edges = np.column_stack([centres - width / 2, centres + width / 2]).ravel()
    return edges, np.repeat(total / width, 2), total[centres > 2 + 1e-9].sum(), sd / root


def draw_source(ax: Axes, source: str) -> None:
    """The distribution of one draw."""
    ax.set_ylabel("probability" if source in WHOLE else "density")
    if source in WHOLE:
        x: np.ndarray = np.flatnonzero(WHOLE[source])
        heights = WHOLE[source][x]
        ax.vlines(x, 0, heights, color=EXACT["facecolor"], linewidth=16)
        rescale(ax, "x", (x[0] - 0.7, x[-1] + 0.7), x)
    else:
        x = (Z + 4) * 0.75 if source == "wait" else Z
        heights = np.exp(-x) if source == "wait" else CAUCHY
        fill_under(ax, x, heights, EXACT)
        rescale(ax, "x", (x[0] - 0.3, x[-1] + 0.3), range(-4, 7, 2))
    tall = heights.max() > 0.4
    rescale(ax, "y", (0, 1.05 if tall else 0.35), np.arange(6) / (5 if tall else 10))


def means() -> Demo:
    """The exact distribution of the mean of N draws, on the scale of its own standard error."""

    def setup(one: Axes, mean: Axes) -> None:
        one.set(title="One draw", xlabel="x")
        mean.set(title="The mean of N draws", xlabel="z", ylabel="density", xlim=(-4, 4))
        leave_room(one, "x")
        leave_room(one, "y", "0.0")
        leave_room(mean, "y", "0.0")
        legend(one, {"exact distribution": EXACT, "standard Gaussian": style.TRUTH})

    def draw(now: State, one: Axes, mean: Axes) -> str:
        draw_source(one, now.source)
        tall = now.source == "wait" and now.size < 3
        rescale(mean, "y", (0, 1.02 if tall else 0.5), np.arange(6) / (5 if tall else 10))
        mean.set_xlabel("mean" if now.source == "cauchy" else "(mean − μ) / standard error")
        mean.plot(Z, GAUSSIAN, **style.TRUTH)
        if now.source == "cauchy":
            fill_under(mean, Z, CAUCHY, EXACT)
            return (
                f"With N = {now.size} the mean has the same distribution as one draw, and exceeds "
                f"2 with probability {0.5 - np.arctan(2) / np.pi:.1%}. It has no standard error."
            )
        z, heights, tail, error = standardised_mean(now.source, now.size)
        fill_under(mean, z, heights, EXACT)
        return (
            f"With N = {now.size} the standard error is {error:.3f}. The mean is more than two of "
            f"them above μ with probability {tail:.1%}, where the Gaussian gives "
            f"{ndtr(-2):.1%}."
        )

    return Demo(
        {
            "size": steps("Number of draws N", [1, 2, 3, 5, 10, 20, 30, 50, 100, 400], 30),
            "source": choice("Draw from", SOURCES, "wait"),
        },
        setup,
        draw,
        panels=(2, 3),
        scenarios={
            "Five dice": {"source": "die", "size": 5},
            "Ten flips, rare heads": {"source": "coin", "size": 10},
            "Heavy tails": {"source": "cauchy", "size": 400},
        },
    )
