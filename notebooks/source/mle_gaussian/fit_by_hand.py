"""A Gaussian to fit by hand, beside the log-likelihood of every mean and standard deviation."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from mlintro_helpers import models
from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    choice,
    leave_room,
    legend,
    plot_uprights,
    rescale,
    slider,
    style,
)

SAMPLES = {"eight": np.array([2, 4, 4, 4, 5, 5, 7, 9]), "equal": np.array([5, 5, 5])}
TOPS = {"eight": 0.84, "equal": 1.4}  # By sample alone, so that no drag changes the axes.
MEANS, SDS = (1, 9), (0.3, 5)
PLACES = np.linspace(-1, 11, 301)
DROPS = np.array([30, 12, 5, 2, 0.5, 0.1])  # Each contour is this far below the best setting.
SHADES = [style.tint(style.BLUE, strength) for strength in np.linspace(0.1, 0.9, len(DROPS))]
STEM: style.Look = {"color": style.BLUE, "linewidth": 1.2, "marker": "o", "markersize": 5}
GUESS = {**style.DATA, "marker": "X", "markersize": 13, "markeredgecolor": "white"}


def fit_by_hand() -> Demo:
    """Move μ and σ, or drag on the surface, until the log-likelihood is as high as it goes."""
    return Demo(
        {
            "mean": slider("Mean μ", *MEANS, 4, step=0.05),
            "sd": slider("Standard deviation σ", *SDS, 1, step=0.05),
            "sample": choice("Data", {"Eight values": "eight", "Three 5s": "equal"}, "eight"),
        },
        setup,
        draw,
        panels=(1, 1),
        scenarios={
            "Too narrow": {"sd": 0.5},
            "Too wide": {"sd": 4.5},
            "The maximum": {"mean": 5, "sd": 2},
            "Equal values": {"mean": 5, "sd": 0.3, "sample": "equal"},
        },
        grab=grab,
    )


def setup(gaussian: Axes, surface: Axes) -> None:
    gaussian.set(title="Your Gaussian", xlabel="x", ylabel="density", xlim=PLACES[[0, -1]])
    leave_room(gaussian, "y", "0.0")
    surface.set(title="Log-likelihood of each μ and σ", xlim=(0.7, 9.3), ylim=(0, 5.2))
    surface.set(xlabel="mean μ", ylabel="standard deviation σ")
    legend(
        surface,
        {
            "data": style.DATA,
            "density at each value": STEM,
            "your μ and σ": GUESS,
            "darker is higher": style.area(style.BLUE, 0.6),
        },
    )


@cache
def regions(sample: str) -> list[np.ndarray]:
    """For each of DROPS, the outline of the (μ, σ) that are no further than that below the best.

    log L = −N log σ − N (s² + (μ − m)²) / 2σ², plus a constant, so each σ has an interval of μ.
    """
    x, sd = SAMPLES[sample], np.linspace(0.01, 5.3, 530)
    best_sd = max(x.std(), SDS[0])
    best = np.log(best_sd) + x.var() / (2 * best_sd**2)
    outlines = []
    for drop in DROPS:
        squared = 2 * sd**2 * (best + drop / len(x) - np.log(sd)) - x.var()
        reach, heights = np.sqrt(squared[squared >= 0]), sd[squared >= 0]
        means = x.mean() + np.append(-reach, reach[::-1])
        outlines.append(np.column_stack([means, np.append(heights, heights[::-1])]))
    return outlines


def draw(now: State, gaussian: Axes, surface: Axes) -> str:
    x, top, guess = SAMPLES[now.sample], TOPS[now.sample], models.Gaussian(now.mean, now.sd**2)
    rescale(gaussian, "y", (-0.18 * top, top), np.arange(0, top, 0.2))
    gaussian.plot(PLACES[[0, -1]], [0, 0], **style.GUIDE)
    repeats = np.arange(len(x)) - np.searchsorted(x, x)
    gaussian.plot(x, -top * (0.04 + 0.05 * repeats), **style.DATA)
    shaded = PolyCollection(regions(now.sample), facecolors=SHADES, linewidths=0)
    surface.add_collection(shaded, autolim=False)
    gaussian.plot(PLACES, guess.density(PLACES), **style.ESTIMATE)
    plot_uprights(gaussian, x, 0, guess.density(x), STEM | {"markevery": (1, 3)})
    surface.plot(now.mean, now.sd, **GUESS)

    log_L = guess.log_likelihood(x)
    if now.sample == "equal":
        verdict = "These data have no maximum: at μ = 5, a smaller σ is always better."
    elif (gap := models.Gaussian.fit(x).log_likelihood(x) - log_L) > 1e-9:
        verdict = f"The maximum is {gap:.3f} higher."
    else:
        verdict = "This is the maximum: no Gaussian does better."
    peak = guess.density(now.mean)
    beyond = ", above the top of the picture" if peak > top else ""
    return (
        f"With μ = {now.mean:.2f} and σ = {now.sd:.2f} the log-likelihood is {log_L:.3f}, and the "
        f"density peaks at {peak:.2f}{beyond}. {verdict}"
    )


def grab(now: State, press: Pointer) -> Move:
    def snap(value: float) -> float:
        return round(value * 20) / 20

    if press.panel == 0:
        return lambda pointer: {"mean": snap(pointer.x)}
    return lambda pointer: {"mean": snap(pointer.x), "sd": snap(pointer.y)}
